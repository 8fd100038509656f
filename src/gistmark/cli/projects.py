"""`gistmark init`, `import`, `export`, `backup` and `check`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import gistmark
from gistmark.cli import corpus_runs as runs
from gistmark.cli import output
from gistmark.cli.options import Annotator, Json, Language, ProjectFile, TopicName
from gistmark.errors import InputError


def init(
    project: Annotated[Path, Argument(help="The new file, such as study.gistmark.")],
    guidelines: Annotated[
        Path | None, Option(metavar="FILE", help="A text file of instructions for annotators.")
    ] = None,
    aspects: Annotated[
        str, Option(metavar="LIST", help="The aspects that a mark can have, with commas.")
    ] = "",
    json: Json = False,
) -> None:
    """Make a new project file."""
    from gistmark.formats.files import read_text

    listed = [aspect.strip() for aspect in aspects.split(",") if aspect.strip()]
    gistmark.init(project, guidelines=read_text(guidelines) if guidelines else "", aspects=listed)
    _say(json, {"project": str(project)}, f"Made {project}. Add documents with `gistmark import`.")


def import_files(
    project: ProjectFile,
    paths: Annotated[
        list[Path] | None, Argument(help="Documents, corpora, marked files, or folders of them.")
    ] = None,
    topic: Annotated[
        str | None, Option(metavar="NAME", help="Put all in this topic, not each in its own.")
    ] = None,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="What summaries should answer.")
    ] = None,
    genre: Annotated[str | None, Option(metavar="NAME", help="Such as news or science.")] = None,
    after: Annotated[str | None, Option(metavar="TOPIC", help="It updates this topic.")] = None,
    annotator: Annotated[str | None, Option(metavar="NAME", help="Whose marks these are.")] = None,
    reference: Annotated[
        list[Path] | None, Option(metavar="PATH", help="A reference summary, or a folder of them.")
    ] = None,
    peer: Annotated[
        list[Path] | None, Option(metavar="PATH", help="A system's summary, or a folder of them.")
    ] = None,
    language: Language = None,
    json: Json = False,
) -> None:
    """Add files to a project: all or nothing, and nothing twice."""
    report = gistmark.import_files(
        project,
        paths or [],
        topic=topic,
        query=query,
        genre=genre,
        after=after,
        annotator=annotator,
        references=reference or (),
        peers=peer or (),
        language=language,
    )
    if json:
        output.json_lines([asdict(report)])
    else:
        output.show(report)


def export(
    project: Annotated[Path, Argument(help="A project, or a document to convert.")],
    target: Annotated[
        Path | None, Argument(help="A new folder, or a .zip, .jsonl or .xml file.")
    ] = None,
    format: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="xml (marked XML), tei, jsonl, duc or questions; for SCUs and their judgements, "
            "table, realsumm, rose or nuggetizer.",
        ),
    ] = None,
    annotator: Annotator = None,
    merge: Annotated[
        str | None,
        Option(metavar="HOW", help="Write one gold standard: majority, mean or adjudicated."),
    ] = None,
    topic: TopicName = None,
    out: Annotated[
        Path | None,
        runs.RunOption(metavar="PATH", help="The same as TARGET; a killed run resumes."),
    ] = None,
    jobs: Annotated[
        int | None, runs.RunOption(metavar="N", help="Cores to use; by default all, for XML.")
    ] = None,
    scheduler: runs.Scheduler = None,
    keep_going: Annotated[
        bool, runs.RunOption("--keep-going", help="Report each bad topic, and leave it out.")
    ] = False,
    json: Json = False,
) -> None:
    """Write a project's documents and marks as files."""
    if target and out:
        raise InputError("say where to write only once: after the project, or with --out")
    out = out or target
    if out is None:
        raise InputError("say where to write: a new folder, or a file such as gold.jsonl")
    with runs.reporting(keep_going, streaming=False, fate="could not be exported") as reporting:
        files = gistmark.export(
            project,
            out,
            format=format and format.lower(),
            annotator=annotator,
            merge=merge,
            topic=topic,
            jobs=jobs,
            scheduler=scheduler,
            **reporting,
        )
    if json:
        output.json_lines({"file": str(file)} for file in files)
    elif len(files) == 1:
        output.paragraph(f"Wrote {files[0]}.")
    else:
        output.paragraph(f"Wrote {len(files):,} files in {out}.")


def backup(
    project: ProjectFile,
    target: Annotated[Path, Argument(help="A new file, or a folder to put a dated one in.")],
    json: Json = False,
) -> None:
    """Copy a project safely, even while it is in use."""
    copy = gistmark.backup(project, target)
    _say(json, {"file": str(copy)}, f"Wrote {copy}.")


def check(project: ProjectFile, json: Json = False) -> None:
    """Check that a project file is whole."""
    if faults := gistmark.check(project):
        more = f"; and {len(faults) - 10:,} more" if len(faults) > 10 else ""
        raise InputError("; ".join(faults[:10]) + more, project)
    _say(json, {"sound": True}, f"{project} is sound.")


def _say(json: bool, record: dict[str, object], text: str) -> None:
    if json:
        output.json_lines([record])
    else:
        output.paragraph(text)

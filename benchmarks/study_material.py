"""A whole generated study of a given size, as the files that users would bring."""

from __future__ import annotations

import json
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas

import gistmark
from benchmarks import texts
from gistmark.formats.reference_headers import find_references
from gistmark.gold.pyramid import Contributor, ContributorPart, Scu
from gistmark.gold.topic import Summary
from gistmark.store.checklists import checklists, save_answers
from gistmark.tasks.checklists.overview import draft_missing
from gistmark.tasks.checklists.sample import draw_sample
from gistmark.text.document import Span

TOPIC, PEERS, LINES, DOCUMENT = "D9801", 20, 12, 30
SYSTEMS = 10
_OPENERS = ("", "", "", "It is said that ", "They ", "This ", "She told the ")


def _sentences(count: int, seed: int) -> list[str]:
    lines = (text.replace(".", "") for text, _ in texts.generated_pairs(count, 18, seed))
    return [f"{_OPENERS[n % 7]}{line} today.".capitalize() for n, line in enumerate(lines)]


def _whole_lines(lines: list[str]) -> list[Contributor]:
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return [
        Contributor(line, (ContributorPart(line, Span(start, start + len(line))),))
        for line, start in zip(lines, starts, strict=False)
    ]


def _pyramid(ideas: list[str], rng: np.random.Generator) -> gistmark.Pyramid:
    lines = []
    for author in "ABCD":
        own = rng.choice(ideas, LINES, replace=False).tolist()
        lines += ["-" * 10, f"{TOPIC}.M.250.A.{author}", "-" * 10, *own]
    said, text = _whole_lines(lines), "\n".join(lines)
    found = [(idea, tuple(each for each in said if each.label == idea)) for idea in ideas]
    scus = tuple(Scu(str(uid), *scu) for uid, scu in enumerate(found, 1) if scu[1])
    return gistmark.Pyramid(text, find_references(text, None), scus, topic=TOPIC)


def _write_topic(folder: Path, lines: list[str], rng: np.random.Generator) -> None:
    """News documents, a pyramid, annotated peers and the labelled corpus."""
    (documents := folder / "duc" / TOPIC).mkdir(parents=True)
    for start in range(0, len(lines), DOCUMENT):
        (documents / f"{start:05}.txt").write_text(" ".join(lines[start : start + DOCUMENT]))
    ideas = rng.choice(lines, 25, replace=False).tolist()
    gistmark.write(pyramid := _pyramid(ideas, rng), folder / "duc" / f"{TOPIC}.pyr")
    for peer in range(1, PEERS + 1):
        own = list(dict.fromkeys([*rng.choice(ideas, 4).tolist(), *rng.choice(lines, 8).tolist()]))
        said = {each.label: (each,) for each in _whole_lines(own)}
        scus = tuple(scu._replace(contributors=said.get(scu.label, ())) for scu in pyramid.scus)
        annotation = gistmark.PeerAnnotation(pyramid, "\n".join(own), scus)
        gistmark.write(annotation, folder / "duc" / f"{TOPIC}.M.250.A.{peer}.pan")
    gistmark.label(documents, peers=folder / "duc", out=folder / "duc" / f"{TOPIC}.scu")


def _write_project(folder: Path, lines: list[str], rng: np.random.Generator) -> None:
    """Its document 1 is the long one, which two people have marked."""
    (folder / "long.txt").write_text(
        "\n\n".join(" ".join(lines[i : i + 5]) for i in range(0, len(lines), 5))
    )
    corrected = (folder / "long.txt").read_text().replace(" today.", " yesterday.", 3)
    (folder / "corrected.txt").write_text(corrected)
    (folder / "abstract.txt").write_text(" ".join(lines[:: len(lines) // 8]))
    (document,) = gistmark.read(folder / "long.txt").documents
    marked = [[s for s in document.sentences if rng.random() < 0.2] for _ in range(2)]
    markings = tuple(
        gistmark.Marking("long", name, tuple(map(gistmark.Mark, spans)))
        for name, spans in zip(("owner", "second"), marked, strict=True)
    )
    references = (Summary("E", (folder / "abstract.txt").read_text()),)
    topic = gistmark.Topic("long", (document,), markings=markings, references=references)
    gistmark.import_files(gistmark.init(folder / "project.gistmark"), topic)
    gistmark.import_files(folder / "project.gistmark", folder / "duc")
    gistmark.export(
        folder / "project.gistmark", folder / "marked.xml", annotator="owner", topic="long"
    )


def _write_outputs(folder: Path, lines: list[str], size: int, rng: np.random.Generator) -> None:
    """About `size` summaries by ten systems, in each container and as ROUGE-1.5.5 takes them."""
    topics, records = [], []
    for topic in range(size // SYSTEMS):
        document = rng.choice(lines, DOCUMENT).tolist()
        topics.append({"id": topic, "references": [" ".join(document[:3])]})
        shared = {"id": topic, "document": " ".join(document), "reference": " ".join(document[:3])}
        for system in range(SYSTEMS):
            candidate = " ".join(rng.choice(document, 3))
            scored = {"system": f"s{system}", "candidate": candidate, "rating": rng.random()}
            records.append(shared | scored)
    (folder / "references.jsonl").write_text("\n".join(map(json.dumps, topics)))
    (folder / "outputs.jsonl").write_text("\n".join(map(json.dumps, records)))
    frame = pandas.DataFrame(records)
    frame.to_json(folder / "outputs.jsonl.gz", orient="records", lines=True)
    frame.to_csv(folder / "outputs.csv", index=False)
    frame.to_parquet(folder / "outputs.parquet")
    frame.to_feather(folder / "outputs.arrow")
    (summaries := folder / "summaries").mkdir()
    listed = []
    for topic, record in enumerate(records[::SYSTEMS]):
        for column in ("candidate", "reference"):
            (summaries / f"{topic}.{column}").write_text(record[column])
        listed.append(f"summaries/{topic}.candidate summaries/{topic}.reference\n")
    (folder / "summaries.lst").write_text("".join(listed))


def _write_judged(folder: Path, rng: np.random.Generator) -> None:
    """A sample of the outputs with random answers, as a table and as a project of many topics."""
    pairs = pandas.DataFrame(gistmark.sample(folder / "outputs.jsonl", 0.2).records())
    pairs.assign(present=rng.integers(2, size=len(pairs))).to_csv(
        folder / "judged.csv", index=False
    )
    path = gistmark.init(folder / "outputs.gistmark")
    gistmark.import_files(path, folder / "outputs.jsonl")
    with gistmark.Project(path) as project, project.database.writing():
        draft_missing(project, "owner")
        draw_sample(project, 0.2, "owner")
        for summary, checklist in checklists(project).items():
            answers = {index: str(rng.choice(["present", "absent"])) for index in checklist.asked}
            if answers:
                save_answers(project, summary, "owner", checklist.scus, answers)


def write_study(folder: Path, size: int) -> None:
    """Documents have `size` sentences in all, and tables about that many rows."""
    rng, lines = np.random.default_rng(size), _sentences(size, seed=size)
    _write_topic(folder, lines, rng)
    _write_project(folder, lines, rng)
    pairs = list(texts.generated_pairs(size, 50, seed=size + 1))
    corpora = {
        "pairs": [{"candidate": a, "references": [b]} for a, b in pairs],
        "texts": [{"text": a, "scus": b.split(". ")} for a, b in pairs[: size // 10]],
        "articles": [
            {"document": [lines[i] for i in rng.integers(size, size=DOCUMENT)], "references": [b]}
            for _, b in pairs[: size // 10]
        ],
    }
    for name, records in corpora.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))
    rows = [f"{item},{who},{rng.integers(1, 6)}" for item in range(size) for who in "abc"]
    (folder / "ratings.csv").write_text("\n".join(["item,annotator,value", *rows]))
    _write_outputs(folder, lines, size, rng)
    _write_judged(folder, rng)

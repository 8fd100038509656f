"""`gistmark sample`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import gistmark
from gistmark.cli import corpus_runs as runs
from gistmark.cli import llm_options, options, output


def sample(
    paths: Annotated[list[Path], Argument(help="A file of outputs, as for evaluate.")],
    share: Annotated[
        float, Option(metavar="P", help="Of the pairs of a summary and an SCU, such as 0.2.")
    ],
    seed: options.Seed = 0,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the pairs to a new .csv or .jsonl file.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="Find the doubtful pairs with an entailment model.")
    ] = None,
    llm: llm_options.Llm = None,
    llm_url: llm_options.LlmUrl = None,
    candidate_column: runs.CandidateColumn = None,
    reference_column: runs.ReferenceColumn = None,
    reference_lists: runs.ReferenceLists = None,
    id_column: runs.IdColumn = None,
    system_column: Annotated[
        str | None, runs.ColumnOption(metavar="NAME", help="The column that names the system.")
    ] = None,
    jobs: runs.Jobs = None,
    scheduler: runs.Scheduler = None,
    keep_going: runs.KeepGoing = False,
    json: options.Json = False,
) -> None:
    """Choose the pairs of a summary and an SCU that are worth a judge's time."""
    with runs.reporting(keep_going, streaming=False) as reporting:
        chosen = gistmark.sample(
            paths,
            share=share,
            seed=seed,
            out=out,
            model=model,
            llm=llm,
            llm_url=llm_url,
            candidate_column=candidate_column,
            reference_column=reference_column,
            reference_lists=options.unchecked(reference_lists),
            id_column=id_column,
            system_column=system_column,
            jobs=jobs,
            scheduler=scheduler,
            **reporting,
        )
    if json:
        output.json_lines(pair._asdict() for pair in chosen)
    else:
        output.show(chosen)
    if out:
        output.note(f"wrote {out}")

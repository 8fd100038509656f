"""`gistmark.sample`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from gistmark.api.public import public
from gistmark.errors import InputError, blame
from gistmark.formats.files import PathLike
from gistmark.formats.layouts import ReferenceLists
from gistmark.measure.sampling.design import check_share
from gistmark.runs.ahead import in_this_process
from gistmark.runs.predicting import through_runner
from gistmark.runs.runner import Run
from gistmark.sources.arguments import ColumnNames, Corpus, as_paths
from gistmark.sources.output_files import read_outputs
from gistmark.sources.outputs import OutputColumns
from gistmark.sources.records import named_columns
from gistmark.store.database import is_project
from gistmark.study.content.sample_rows import JudgingSample, check_target, sample_of
from gistmark.suggest.predictors import choose_predictors


@public
def sample(
    source: Corpus,
    share: float,
    *,
    seed: int = 0,
    out: PathLike | None = None,
    model: PathLike | None = None,
    llm: str | None = None,
    llm_url: str | None = None,
    candidate_column: ColumnNames = None,
    reference_column: ColumnNames = None,
    reference_lists: ReferenceLists | None = None,
    id_column: str | None = None,
    system_column: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_bad_record: Callable[[InputError], None] | None = None,
    progress: Callable[[int, float | None], None] | None = None,
) -> JudgingSample:
    """Choose the pairs of a summary and an SCU that are worth a judge's time.

    With `present` (0 or 1) added, the result's `records()` are `judgements` for `evaluate`.

    Args:
        source: outputs, as `evaluate` reads them. SCUs are drafted where there are none.
        share: of all pairs. With the same seed, a larger share keeps the pairs of a smaller one.
        out: a new table to write the pairs to, with a blank column for the answers.
        model, llm, llm_url: what predicts the answers. A better one needs fewer pairs.
        jobs, scheduler: how many cores to use, or the address of a Dask scheduler.
        on_bad_record: is told of each record that cannot be read, which is then left out.
        progress: is told how many summaries have their predictions, and what share that is.
    """
    check_share(share)
    predictors = choose_predictors(model=model, llm=llm, llm_url=llm_url, jobs=jobs)
    run = Run(None, jobs, scheduler, progress=progress)
    if llm is not None:
        run = in_this_process(run)
    paths = as_paths(source) or []
    for path in filter(is_project, paths):
        raise InputError("a project's sample is drawn on its checklists page; serve it", path)
    if out is not None:
        check_target(Path(out))
    texts = named_columns(
        "candidate", candidate_column, reference_column, id_column, system_column, reference_lists
    )
    outputs, _ = read_outputs(source, OutputColumns(texts), on_bad_record)
    with run.resumable(out) as run:
        if llm is None:
            predictors = through_runner(predictors, run)
        with blame(paths[0] if paths else None):
            chosen = sample_of(list(outputs.cases.values()), share, seed, predictors)
        if out is not None:
            chosen.write(Path(out), run.drafts)
    return chosen

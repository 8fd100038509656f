"""`gistmark.oracle`."""

from __future__ import annotations

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from gistmark.api.public import public
from gistmark.errors import InputError
from gistmark.extract.baselines import Baseline
from gistmark.extract.golds import GoldChoice, Links, Merge
from gistmark.extract.oracle import Objective
from gistmark.extract.result import Extract, Extracts
from gistmark.extract.settings import (
    Draws,
    OracleSearch,
    Predicting,
    RougeObjective,
    RougeOptions,
    oracle_budget,
)
from gistmark.extract.topic_oracle import TopicOracle
from gistmark.formats.containers.objects import is_one_record
from gistmark.formats.files import PathLike
from gistmark.formats.layouts import ReferenceLists
from gistmark.gold.model import Gold
from gistmark.gold.topic import Topic
from gistmark.sources.arguments import AnnotatedSource, ColumnNames, Corpus, TopicSource, as_paths
from gistmark.sources.records import corpus_parts, is_corpus, named_columns
from gistmark.sources.topics import is_one, judged_topics, pyramid_finder
from gistmark.text.units import UnitKind

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from gistmark.api.corpus_options import OracleKeywords
    from gistmark.report.result import ResultList
    from gistmark.runs.oracle import LabelledCorpus, RougeExtract
    from gistmark.runs.runner import Output
    from gistmark.store.project import Project


@overload
def oracle(
    source: Topic | Gold,
    *,
    objective: Objective | RougeObjective = ...,
    **options: Unpack[OracleKeywords],
) -> Extract: ...
@overload
def oracle(
    source: PathLike, *, objective: Objective = ..., **options: Unpack[OracleKeywords]
) -> Extract | Extracts: ...
@overload
def oracle(
    source: Project | list[Topic] | list[Path] | list[str],
    *,
    objective: Objective = ...,
    **options: Unpack[OracleKeywords],
) -> Extracts: ...
@overload
def oracle(
    source: Corpus, *, objective: RougeObjective, out: Output, **options: Unpack[OracleKeywords]
) -> LabelledCorpus: ...
@overload
def oracle(
    source: TopicSource,
    *,
    objective: Objective | RougeObjective = ...,
    out: Output | None = None,
    **options: Unpack[OracleKeywords],
) -> Extract | Extracts | RougeExtract | ResultList[RougeExtract] | LabelledCorpus: ...
@public
def oracle(
    source: TopicSource | Gold,
    *,
    words: int | None = None,
    characters: int | None = None,
    sentences: int | None = None,
    objective: Objective | RougeObjective = "unique",
    cohesive: bool = False,
    links: Links = "any",
    readable: bool = False,
    best: int = 1,
    ties: bool = False,
    time_limit: float | None = None,
    effort: float | None = None,
    baseline: Baseline | None = None,
    seed: int = 0,
    draws: int = 1,
    pyramids: AnnotatedSource | None = None,
    jackknife: bool = False,
    predicted: bool = False,
    model: str | None = None,
    threshold: float = 0.5,
    topic: str | None = None,
    gold: Literal["scus", "marks"] | None = None,
    unit: UnitKind = "sentences",
    annotator: str | None = None,
    merge: Merge = "majority",
    known: TopicSource | None = None,
    update: bool = True,
    lines: bool | None = None,
    encoding: str | None = None,
    greedy: bool = False,
    profile: str = "default",
    stem: bool | None = None,
    stop_words: bool | Collection[str] = False,
    language: str | None = None,
    segmented: bool | None = None,
    document_column: str | None = None,
    reference_column: ColumnNames = None,
    reference_lists: ReferenceLists | None = None,
    id_column: str | None = None,
    text: bool = True,
    out: Output | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_bad_record: Callable[[InputError], None] | None = None,
    progress: Callable[[int, float | None], None] | None = None,
) -> Extract | Extracts | RougeExtract | ResultList[RougeExtract] | LabelledCorpus:
    """The best extract of a topic, a Gold or a file; for a project, folder or list, one each.

    With a ROUGE objective the source can be a corpus, as a file or as records, or one record.

    Args:
        words, characters, sentences: the budget; give exactly one, or for `rouge-1+2` none.
        objective: `unique` counts each SCU once (MUSW), `total` every occurrence (MSW).
            `rouge-1` and `rouge-2` maximise recall, and `rouge-1+2` the mean of the two F.
        cohesive: choose a sentence only together with its antecedents.
        links: `marked`, `proposed`, or by default `any`: proposed ones where none is marked.
        readable: of the extracts that tie for best, give the one that reads best.
        best, ties: also put the next best or the tied extracts in `alternatives`. A corpus takes
            only `best`, and lists no extract that a part of it equals or beats.
        effort: the work allowed per topic, as a multiple of the usual few seconds' worth. It is
            counted, not timed. Then the best extract so far is returned, with its `bound`.
        time_limit: seconds per topic. Given alone, it replaces the limit on work.
        baseline: instead draw labelled sentences at random, `draws` times, from `seed`.
        pyramids: score each extract against its topic's pyramid, with `jackknife` or without.
        predicted: also count the SCUs that `gistmark.match` finds in unlabelled sentences, with
            at least the probability `threshold`, and with an entailment `model` if one is named.
            A corpus needs only documents with `scus`, or with references to draft them from.
        topic: only this topic of a project or folder.
        gold: `scus` or `marks`, where a topic has both.
        unit, annotator, merge: for marks, what to choose among, and whose marks count.
        known, update: earlier documents; with `update`, ideas that they carry weigh nothing.
        lines: whether a text file holds a document a line; by default its name tells.
        greedy: for a ROUGE objective, choose greedily instead of exactly.
        profile, stem, stop_words, language, segmented: for a ROUGE objective, as `gistmark.rouge`
            takes them.
        text: whether the results for a corpus hold the documents' sentences.
        out, jobs, scheduler: for a corpus, as `gistmark.rouge` takes them and the columns.
    """
    budget = oracle_budget(objective, words, characters, sentences)
    search = OracleSearch(
        objective,
        budget,
        cohesive=cohesive,
        best=best,
        readable=readable,
        ties=ties,
        time_limit=time_limit,
        effort=effort,
    )
    choice = GoldChoice(
        gold=gold,
        unit=unit,
        annotator=annotator,
        merge=merge,
        update=update,
        links=links if cohesive else "marked",
    )
    rouge = RougeOptions(
        greedy=greedy,
        profile=profile,
        stem=stem,
        stop_words=stop_words,
        language=language,
        segmented=segmented,
    )
    predicting = Predicting.from_options(
        predicted, threshold, model, for_scus=not (search.by_rouge or baseline)
    )

    if search.by_rouge and is_corpus(source, lines):
        from gistmark.runs.oracle import LabelledCorpus, OracleJob
        from gistmark.runs.runner import Run

        if ties or baseline or pyramids or jackknife or draws != 1:
            raise InputError("a corpus has no baselines, pyramids or lists of ties")
        if topic or known or choice != GoldChoice(links=choice.links) or links == "marked":
            raise InputError("a corpus has no topics, marks or units other than sentences")
        columns = named_columns(
            "document",
            text=document_column,
            references=reference_column,
            identifier=id_column,
            reference_lists=reference_lists,
        )
        job = OracleJob.for_search(search, rouge, columns, text=text, lines=out is not None)
        run = Run(out, jobs, scheduler, on_bad_record=on_bad_record, progress=progress)
        parts = job.in_parts(corpus_parts(source, columns, lines))
        result = job.gather(run.over(job, parts, as_paths(source)))
        if isinstance(result, LabelledCorpus):
            return result
        return result[0] if is_one_record(source) and result else result

    if not search.by_rouge:
        _refuse(
            "a ROUGE objective",
            greedy=greedy,
            profile=profile != "default",
            stem=stem is not None,
            stop_words=stop_words,
            language=language,
            segmented=segmented,
        )
    _refuse(
        "a ROUGE objective on a corpus" if search.by_rouge else "a ROUGE objective",
        document_column=document_column,
        reference_column=reference_column,
        reference_lists=reference_lists,
        id_column=id_column,
        text=not text,
        out=out,
        jobs=jobs,
        scheduler=scheduler,
        on_bad_record=on_bad_record,
    )
    extract_of = TopicOracle(
        search,
        choice,
        rouge,
        draws=Draws.from_options(baseline, seed, draws),
        predicting=predicting,
        pyramid_of=None if pyramids is None else pyramid_finder(pyramids),
        jackknife=jackknife,
    )
    needs_loading = known or search.by_rouge or annotator
    if isinstance(source, Gold) or (isinstance(source, Topic) and not needs_loading):
        return extract_of(source)
    topics = judged_topics(
        source, topic, known, annotator, references=search.by_rouge, predicted=bool(predicting)
    )
    extracts = extract_of.of_topics(topics, progress)
    return extracts[0] if is_one(source) else extracts


def _refuse(use: str, **is_given: object) -> None:
    """An option that would have no effect is a mistake, and is not passed over in silence."""
    for name, given in is_given.items():
        if given:
            raise InputError(f"{name} is an option only for {use}")

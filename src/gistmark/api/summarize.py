"""`gistmark.summarize`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, overload

from gistmark.api.method_files import load_method
from gistmark.api.public import public
from gistmark.errors import InputError
from gistmark.formats.columns import Columns
from gistmark.formats.containers.objects import is_one_record
from gistmark.gold.topic import Topic
from gistmark.report.result import ResultList
from gistmark.runs.runner import Output, Run
from gistmark.runs.summarize import MadeSummary, SummarisedCorpus, Summariser, SummaryJob
from gistmark.sources.arguments import Corpus, TopicSource, as_paths
from gistmark.sources.documents import hinting_at_piped_text, is_each_record, one_topic, text_topic
from gistmark.sources.records import corpus_parts
from gistmark.sources.topics import load_topics
from gistmark.suggest.given import SentenceScorer
from gistmark.suggest.method import Method
from gistmark.text.document import Document
from gistmark.text.units import Budget, UnitKind

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from gistmark.api.corpus_options import SummarizeKeywords
    from gistmark.store.project import Project


@overload
def summarize(
    *, text: str | Sequence[str], **options: Unpack[SummarizeKeywords]
) -> MadeSummary: ...
@overload
def summarize(
    documents: Project | Topic | Document | Sequence[Topic | Document],
    **options: Unpack[SummarizeKeywords],
) -> MadeSummary: ...
@overload
def summarize(
    documents: Corpus, *, out: Output, **options: Unpack[SummarizeKeywords]
) -> SummarisedCorpus: ...
@overload
def summarize(
    documents: TopicSource, *, out: None = None, **options: Unpack[SummarizeKeywords]
) -> MadeSummary | ResultList[MadeSummary]: ...
@public
def summarize(
    documents: TopicSource | None = None,
    *,
    text: str | Sequence[str] | None = None,
    words: int | None = None,
    characters: int | None = None,
    sentences: int | None = None,
    method: str | Method | SentenceScorer | None = None,
    score_column: str | None = None,
    settings: Mapping[str, object] | None = None,
    query: str | None = None,
    known: TopicSource | None = None,
    topic: str | None = None,
    unit: UnitKind = "sentences",
    language: str | None = None,
    genre: str | None = None,
    document_column: str | None = None,
    id_column: str | None = None,
    lines: bool | None = None,
    encoding: str | None = None,
    out: Output | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_bad_record: Callable[[InputError], None] | None = None,
    progress: Callable[[int, float | None], None] | None = None,
) -> MadeSummary | ResultList[MadeSummary] | SummarisedCorpus:
    """One summary of all the documents: files, folders, a project, Documents or a Topic.

    A corpus, as files or records, gives a list with a summary for each record.

    Args:
        text: instead of documents, a string or a list of sentences.
        words, characters, sentences: the budget; give exactly one.
        method: a name, a combination such as `terms:2,position`, a Method, or a function that
            gives a score to each of a list of sentences.
        score_column: instead of a method, a corpus's column with a score for each sentence.
        settings: values for the method's parameters; in a combination, as `terms.highlight`.
        query: what the summary should be about; by default, the topic's own.
        known: documents that the reader has seen. The summary tells what is new.
        topic: the one to summarise, of a project, a corpus or a folder.
        unit: `sentences`, `clauses` or `paragraphs`.
        language: a code such as `de`; by default it is read or guessed from the documents.
        genre: `news` or `science`, for methods whose defaults depend on it.
        lines: whether a text file holds a document a line; by default its name tells.
        out: for a corpus, stream the summaries to this file, with a record for each sentence.
    """
    budget = Budget.from_options(words, characters, sentences)
    if (documents is None) == (text is None):
        raise InputError("give either documents or a text")
    is_corpus = text is None and not topic and is_each_record(documents, lines)
    if score_column is not None and (method is not None or not is_corpus):
        raise InputError("`score_column` is for all the records of a corpus, and takes no `method`")
    summariser = Summariser(
        budget=budget,
        method=None if method is None else load_method(method, settings),
        settings=settings,
        load_method=load_method,
        unit=unit,
        language=language,
        query=query,
        genre=genre,
        known=tuple(load_topics(known)) if known else (),
    )
    if text is not None:
        return summariser(text_topic(text))
    if not is_corpus:
        if out is not None:
            raise InputError("`out` is for a corpus; this gives one summary")
        return summariser(one_topic(documents, topic, lines))
    columns = Columns("document", document_column, id=id_column, needs_references=False)
    job = SummaryJob(summariser, columns, lines=out is not None, score_column=score_column)
    if callable(method):
        # The caller's function may hold a model, so it goes to workers only when asked.
        jobs = jobs or 1
    run = Run(out, jobs, scheduler, on_bad_record=on_bad_record, progress=progress)
    parts = corpus_parts(documents, columns, lines)
    with hinting_at_piped_text(documents):
        result = job.gather(run.over(job, parts, as_paths(documents)))
    if isinstance(result, SummarisedCorpus):
        return result
    return result[0] if is_one_record(documents) and result else result

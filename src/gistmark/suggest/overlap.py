"""The words that a unit shares with the title and headings, or with the query."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from gistmark.arrays import Floats
from gistmark.suggest.method import Method, Suggestion, parameter
from gistmark.suggest.ranking import (
    average_flag,
    dim_threshold,
    highlight_threshold,
    is_prose,
    per_word,
    quoted,
    ranked_verdicts,
)
from gistmark.suggest.source import Source
from gistmark.suggest.words import search_scores, term_spans, written


@dataclass(frozen=True)
class _Overlap(Method):
    highlight: float = highlight_threshold(0.9)
    dim: float = dim_threshold(0)
    average: bool = average_flag()

    def _sharing(self, source: Source, wanted: Floats, what: str) -> Suggestion:
        """Sums the weights of the wanted stems, with rare ones counting for more."""
        prose = is_prose(source)
        scores = search_scores(source, wanted) * prose if wanted.any() else np.zeros(len(source))
        if self.average:
            scores = per_word(source, scores)

        def reason(unit: int) -> str:
            if not prose[unit]:
                return "is a heading"
            shared = written(source, unit, term_spans(source, unit, wanted > 0))
            return f"shares {quoted(shared) or 'no word'} with the {what}"

        verdicts = partial(ranked_verdicts, source, scores, self.highlight, self.dim)
        return Suggestion(scores, verdicts, reason)


def _heading_terms(source: Source) -> tuple[Floats, Floats]:
    """Per stem, 1 if a title holds it, and 1 if a heading does."""
    documents = source.topic.documents
    titles = [source.topic.title, *(document.title for document in documents)]
    headings = [
        block.span.of(document.text)
        for document in documents
        for block in document.blocks
        if block.kind == "heading"
    ]
    in_title = np.sign(source.terms.counts_of(" ".join(titles)))
    in_heading = np.sign(source.terms.counts_of(" ".join(headings)))
    return in_title, in_heading


@dataclass(frozen=True)
class TitleOverlap(_Overlap):
    """Favours sentences that use the words of the title and of the headings."""

    name = "title"
    title = "Title and headings"

    headings: float = parameter(
        "number", 0.25, "What a heading's word is worth, where a title's is worth 1.", 0, 1, 0.05
    )

    def suggest(self, source: Source) -> Suggestion:
        title, heading = source.remember("heading terms", lambda: _heading_terms(source))
        what = "title or headings" if self.headings and heading.any() else "title"
        return self._sharing(source, np.maximum(title, self.headings * heading), what)


@dataclass(frozen=True)
class QueryOverlap(_Overlap):
    """Favours sentences that use the words of the question that the summary should answer."""

    name = "query"
    title = "Query"

    query: str = parameter("text", "", "The words to look for; if empty, the topic's own query.")

    def suggest(self, source: Source) -> Suggestion:
        query = self.query.strip() or source.topic.query
        what = "query" if query else "query, as there is none"
        return self._sharing(source, np.sign(source.terms.counts_of(query)), what)

"""Finds the words of `Source.terms` in the documents again, to show them as they were written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import numpy as np

from gistmark.arrays import Flags, Floats, Ints, distinct
from gistmark.suggest.source import Source
from gistmark.text.document import Span
from gistmark.text.idf import search_idf
from gistmark.text.language import word_spans


def document_text(source: Source, unit: int) -> str:
    return source.topic.documents[source.places[unit].document].text


def unit_word_spans(source: Source, unit: int) -> list[Span]:
    return word_spans(document_text(source, unit), source.units[unit].span)


def written(source: Source, unit: int, spans: Sequence[Span]) -> list[str]:
    return [" ".join(span.of(document_text(source, unit)).split()) for span in spans]


def term_spans(source: Source, unit: int, wanted: Flags) -> list[Span]:
    """The unit's words whose stems are wanted."""
    terms = source.terms
    forms = terms.words[unit]
    kept = wanted[terms.stem_of[forms]] & ~terms.is_stop[forms]
    return [span for span, keep in zip(unit_word_spans(source, unit), kept, strict=True) if keep]


def distinct_terms(source: Source) -> tuple[Ints, Ints]:
    """Each pair of a unit and a term that it holds, once, as two arrays."""

    def make() -> tuple[Ints, Ints]:
        content, width = source.terms.content, max(len(source.terms.stems), 1)
        return np.divmod(distinct(content.row_of_value * width + content.values), width)

    return source.remember("distinct terms", make)


def units_holding(source: Source) -> Ints:
    """Per stem, how many units hold it as a term."""
    _, stems = distinct_terms(source)
    return np.bincount(stems, minlength=len(source.terms.stems))


def summed_over_terms(source: Source, weights: Floats) -> Floats:
    """Per unit, the total weight of its terms, each counted once. Weights are per stem."""
    units, stems = distinct_terms(source)
    return np.bincount(units, weights[stems], len(source)).astype(np.float64)


def search_scores(source: Source, wanted: Floats) -> Floats:
    """Per unit, the total weight of the wanted stems in it, with rare ones counting for more."""
    return summed_over_terms(source, wanted * search_idf(len(source), units_holding(source)))


class LazySpans(Mapping[int, Sequence[Span]]):
    """The spans of some units, each worked out only when it is shown."""

    def __init__(self, units: Iterable[int], find: Callable[[int], Sequence[Span]]) -> None:
        self._units, self._find = dict.fromkeys(units), find

    def __getitem__(self, unit: int) -> Sequence[Span]:
        if unit not in self._units:
            raise KeyError(unit)
        return self._find(unit)

    def __iter__(self) -> Iterator[int]:
        return iter(self._units)

    def __len__(self) -> int:
        return len(self._units)


def joined(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap made one."""
    kept: list[Span] = []
    for span in sorted(spans):
        if kept and span.start < kept[-1].end:
            kept[-1] = Span(kept[-1].start, max(kept[-1].end, span.end))
        else:
            kept.append(span)
    return kept

"""The phrases that many of a topic's documents use, as ideas for a summary to cover."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from gistmark.arrays import Flags, Floats, Ints, Ragged, distinct, grouped
from gistmark.suggest.cleaning import junk, whole
from gistmark.suggest.relevance import known_terms, query_match
from gistmark.suggest.source import Source
from gistmark.text.terms import Terms

_ENOUGH_PAIRS = 50
_ENOUGH_DOCUMENTS = 3
# Every report has these, and no summary needs them.
_REPORTING = frozenset(
    ["said", "says", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
)


class Ideas(NamedTuple):
    carries: Ragged[np.int64]
    worths: Floats
    counts: Ints
    """Per idea, the documents that hold it; or the units, where documents are too few."""
    counted: str
    """Which of those were counted: "document" or "sentence"."""
    wording: Ints
    """Per idea, the positions of its first and last word in one unit that has it."""


class _Uses(NamedTuple):
    """Each use of a phrase: a term, or a pair of words that are not both stop words."""

    keys: Ints
    """Equal for equal phrases. A term's is the number of its stem, and a pair's is above those."""
    first_words: Ints
    last_words: Ints

    def only(self, kept: Flags) -> _Uses:
        return _Uses(self.keys[kept], self.first_words[kept], self.last_words[kept])


def counting_units(source: Source) -> Flags:
    """The units whose phrases count: proper sentences that share a term with any query."""

    def find() -> Flags:
        proper = whole(source) & ~junk(source)
        if not proper.any():
            proper = np.ones(len(source), np.bool_)
        asked = proper & (query_match(source) > 0)
        return asked if asked.any() else proper

    return source.remember("coverage units", find)


def common_phrases(source: Source, least: int, known_weight: float) -> Ideas:
    """Those that `least` documents use. One that the reader knows keeps `known_weight`."""
    terms = source.terms
    uses = _uses(terms, terms.stem_of, len(terms.stems))
    uses = uses.only(counting_units(source)[terms.text_of[uses.first_words]])
    keys, first_use, phrase_of_use = grouped(uses.keys)
    units, phrases = _distinct(terms.text_of[uses.first_words], phrase_of_use, len(keys))
    counts, counted = _count_holders(source.owners[units], phrases, len(keys))

    is_pair = keys >= len(terms.stems)
    worths = counts.astype(float)
    kept = is_pair & (counts >= least)
    if kept.sum() < _ENOUGH_PAIRS:
        # Short or few documents share few pairs, so rarer ones and single terms count too.
        kept = counts >= min(least, 2, counts.max(initial=0))
        worths[is_pair] *= 2
    if source.topic.known:
        worths[np.isin(keys, _known_keys(source))] *= known_weight
        kept &= worths > 0

    idea_of_phrase = kept.cumsum() - 1
    first_uses = first_use[kept]
    carried = kept[phrases]
    starts = units[carried].searchsorted(np.arange(len(source) + 1))
    return Ideas(
        carries=Ragged(starts, idea_of_phrase[phrases[carried]]),
        worths=worths[kept].round(2),
        counts=counts[kept],
        counted=counted,
        wording=np.array([uses.first_words[first_uses], uses.last_words[first_uses]]).T,
    )


def _uses(terms: Terms, stem_of: Ints, stem_count: int) -> _Uses:
    """`stem_of` gives each form its number among the source's stems, or -1."""
    words = terms.words.values
    stems = stem_of[words]
    stop = terms.is_stop[words]
    is_ignored = stem_of < 0
    for form in terms.form_number.keys() & _REPORTING:
        is_ignored[terms.form_number[form]] = True
    ignored = is_ignored[words]
    same_unit = terms.text_of[1:] == terms.text_of[:-1]
    pairs = np.flatnonzero(same_unit & ~(stop[1:] & stop[:-1]) & ~(ignored[1:] | ignored[:-1]))
    singles = np.flatnonzero(~stop & ~ignored)
    pair_keys = (stems[pairs] + 1) * stem_count + stems[pairs + 1]
    return _Uses(
        keys=np.concatenate([pair_keys, stems[singles]]),
        first_words=np.concatenate([pairs, singles]),
        last_words=np.concatenate([pairs + 1, singles]),
    )


def _distinct(holders: Ints, phrases: Ints, phrase_count: int) -> tuple[Ints, Ints]:
    """Each pair of a holder and a phrase once, in order, as two arrays."""
    width = max(phrase_count, 1)
    return np.divmod(distinct(holders * width + phrases), width)


def _count_holders(documents: Ints, phrases: Ints, phrase_count: int) -> tuple[Ints, str]:
    """Per phrase, the documents that hold it or, if they are too few to tell, the sentences."""
    if len(distinct(documents)) < _ENOUGH_DOCUMENTS:
        return np.bincount(phrases, minlength=phrase_count), "sentence"
    _, once_a_document = _distinct(documents, phrases, phrase_count)
    return np.bincount(once_a_document, minlength=phrase_count), "document"


def _known_keys(source: Source) -> Ints:
    """The keys of the phrases in the documents that the reader knows already."""
    known = known_terms(source)
    stem_of = source.terms.numbers_of(known.stems)[known.stem_of]
    return _uses(known, stem_of, len(source.terms.stems)).keys

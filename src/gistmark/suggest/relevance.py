"""How a unit stands to the query, to what the reader knows, and to the units already chosen."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import chain, pairwise

import numpy as np

from gistmark.arrays import Floats
from gistmark.suggest.source import Source
from gistmark.text.terms import Terms

STALE = 0.25
"""A unit with no more than this share of new wording tells the reader nothing."""
_ALIKE, _CONTAINED, _FEW_TERMS = 0.8, 0.9, 5
_DENIAL = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b", re.IGNORECASE)


def query_match(source: Source) -> Floats:
    """Per unit, the weight of the query's terms that it holds, as a share of the best unit's."""

    def find() -> Floats:
        terms = source.terms
        asked = terms.counts_of(source.topic.query)[terms.content.values] > 0
        owners = np.repeat(np.arange(len(terms)), np.diff(terms.content.starts))
        units, stems = np.unique([owners[asked], terms.content.values[asked]], axis=1)
        match = np.bincount(units, np.log1p(len(terms) / np.bincount(stems)[stems]), len(terms))
        return np.asarray(match / (match.max(initial=0) or 1))

    return source.remember("query match", find) if source.topic.query else np.zeros(len(source))


def known_terms(source: Source) -> Terms:
    texts = (unit.text for topic in source.topic.known for unit in topic.units)
    return source.remember("known terms", lambda: Terms(list(texts), source.language))


def novelty(source: Source) -> Floats:
    """Per unit, the share of its pairs of neighbouring terms that no known document has."""

    def pairs(terms: Terms, place: int) -> set[tuple[str, str]]:
        own = (
            terms.content[place] if len(terms.content[place]) else terms.stem_of[terms.words[place]]
        )
        stems = [terms.stems[stem] for stem in own.tolist()]
        return set(pairwise(stems)) or {("".join(stems), "")}

    def find() -> Floats:
        known = known_terms(source)
        seen = set(chain.from_iterable(pairs(known, place) for place in range(len(known))))
        own = (pairs(source.terms, place) for place in range(len(source)))
        return np.array([len(each - seen) / len(each) for each in own])

    return source.remember("novelty", find) if source.topic.known else np.ones(len(source))


class Said:
    """The units of a growing summary, indexed so that a near-duplicate of any is found at once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._holders: defaultdict[int | str, list[int]] = defaultdict(list)
        self._sizes: dict[int, int] = {}

    def _terms(self, place: int) -> set[int | str]:
        terms = self._source.terms
        own = set(terms.content[place].tolist())
        if len(own) < _FEW_TERMS:
            # In a short sentence, a stop word may be all the difference.
            own = set(terms.stem_of[terms.words[place]].tolist())
        return own or {self._source.texts[place]}

    def add(self, place: int) -> None:
        own = self._terms(place)
        self._sizes[place] = len(own)
        for term in own:
            self._holders[term].append(place)

    def repeated_by(self, place: int) -> int | None:
        own = self._terms(place)
        shared = Counter(chain.from_iterable(self._holders.get(term, ()) for term in own))
        for other, count in shared.items():
            few, many = sorted((len(own), self._sizes[other]))
            if count**2 > _ALIKE**2 * few * many or (
                few >= _FEW_TERMS and count >= _CONTAINED * few
            ):
                pair = (self._source.texts[each] for each in (place, other))
                if len({bool(_DENIAL.search(text)) for text in pair}) == 1:
                    return other
        return None

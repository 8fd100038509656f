"""Gillick and Favre's summariser: cover the word pairs that many documents use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Flags, Floats, Ints, Ragged, int_rows
from gistmark.suggest.cleaning import is_junk, is_quotation, whole
from gistmark.suggest.method import Method, Suggestion, parameter
from gistmark.suggest.ranking import highlight_threshold, ranked_verdicts
from gistmark.suggest.relevance import STALE, Said, known_terms, novelty, query_match
from gistmark.suggest.source import Source
from gistmark.text.terms import Terms
from gistmark.text.units import Budget

_ENOUGH_PAIRS = 50
_SHORT = 0.65
_MOST_CANDIDATES = 1500
_WORK, _ROUNDS = 300_000_000, 4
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
    wording: Ints
    """Per idea, the places of its first and last word in one unit that has it."""


@dataclass(frozen=True)
class Coverage(Method):
    """Picks the set of sentences that covers most of the phrases that many documents use.

    Each phrase counts once, so the summary does not repeat itself (Gillick and Favre).
    """

    name = "coverage"
    title = "Coverage of common phrases"
    documents: int = parameter(
        "integer", 3, "How many documents must use a phrase for it to count.", 1, 20, 1
    )
    shortest: int = parameter(
        "integer", 10, "Sentences with fewer words only fill the room that is left.", 0, 50, 1
    )
    known: float = parameter(
        "number", 0.25, "In an update, the weight that a known phrase keeps.", 0, 1, 0.05
    )
    highlight: float = highlight_threshold(0.85)

    def ideas(self, source: Source) -> Ideas:
        key = ("coverage", self.documents, self.known)
        return source.remember(key, lambda: _ideas(source, self.documents, self.known))

    def _fewest_words(self, source: Source) -> int:
        """Where most units are short, as clauses are, short ones are not held back."""
        usual = np.median(_lengths(source)) if len(source) else 0
        return max(min(self.shortest, round(_SHORT * usual)), 1)

    def suggest(self, source: Source) -> Suggestion:
        ideas, terms = self.ideas(source), source.terms
        owners = np.repeat(np.arange(len(source)), np.diff(ideas.carries.starts))
        worth = np.bincount(owners, ideas.worths[ideas.carries.values], len(source))
        scores = worth / np.maximum(_lengths(source), self._fewest_words(source))

        def reason(place: int) -> str:
            own = ideas.carries[place]
            best = own[np.argsort(-ideas.worths[own], kind="stable")[:3]]
            shown = []
            for (first, last), count in zip(ideas.wording[best], ideas.counts[best], strict=True):
                words = " ".join(terms.forms[form] for form in terms.words.values[first : last + 1])
                shown.append(f'"{words}" ({count} {ideas.counted}{"s" * int(count != 1)})')
            return f"covers {', '.join(shown)}" if shown else "has no common phrase"

        return Suggestion(scores, ranked_verdicts(source, scores, self.highlight, 0), reason)

    def select(self, source: Source, budget: Budget) -> list[int]:
        ideas, costs = self.ideas(source), source.units.costs(budget)
        scores = self.suggest(source).scores
        fit = _counting(source) & (scores > 0) & (costs <= budget.limit) & (novelty(source) > STALE)
        lengths = _lengths(source)
        fit &= lengths >= self._fewest_words(source)
        gains = scores * lengths / np.maximum(costs, 1)
        ranked = np.flatnonzero(fit)[np.argsort(-gains[fit], kind="stable")].tolist()
        texts = source.texts
        places = sorted(p for p in ranked[:_MOST_CANDIDATES] if not is_quotation(texts[p]))
        return _best_set(source, ideas, places, costs, budget.limit) if places else []


def _best_set(
    source: Source, ideas: Ideas, places: list[int], costs: Ints, limit: int
) -> list[int]:
    """Near-duplicates are seldom chosen together, so a pair is barred only once it has been."""
    from gistmark.solve.problem import Problem
    from gistmark.solve.search import solve

    own = costs[places]
    carries = int_rows([ideas.carries[place].tolist() for place in places])
    once = np.column_stack([ideas.worths, np.zeros(len(ideas.worths))]).ravel()
    worths = Ragged(np.arange(0, len(once) + 1, 2), once)
    barred: list[list[int]] = []
    for _ in range(_ROUNDS):
        problem = Problem(
            own, min(limit, int(own.sum())), carries, worths, excludes=int_rows(barred)
        )
        chosen = solve(problem, work_limit=_WORK).choices[0].units
        said, before = Said(source), len(barred)
        for unit in chosen:
            if (other := said.repeated_by(places[unit])) is not None:
                barred.append([places.index(other), unit])
            said.add(places[unit])
        if len(barred) == before:
            break
    return [places[unit] for unit in chosen]


def _lengths(source: Source) -> Ints:
    """In words; or in characters, for a script that has no spaces."""
    spaced, found = source.units.words, np.diff(source.terms.words.starts)
    return found if found.sum() > 3 * spaced.sum() else spaced


def _counting(source: Source) -> Flags:
    """The units whose phrases count: proper sentences that share a term with any query."""

    def find() -> Flags:
        fit = whole(source) & ~np.array(list(map(is_junk, source.texts)), np.bool_)
        fit = fit if fit.any() else ~fit
        asked = fit & (query_match(source) > 0)
        return asked if asked.any() else fit

    return source.remember("coverage units", find)


def _phrases(terms: Terms, stem_of: Ints, stems: int) -> tuple[Ints, Ints, Ints]:
    """The keys, first words and last words of pairs that are not all stop words, and of terms."""
    words = terms.words.values
    stem, stop = stem_of[words], terms.is_stop[words]
    idle = np.array([form in _REPORTING for form in terms.forms], np.bool_)[words] | (stem < 0)
    neighbours = terms.text_of[1:] == terms.text_of[:-1]
    pairs = np.flatnonzero(neighbours & ~(stop[1:] & stop[:-1]) & ~(idle[1:] | idle[:-1]))
    single = np.flatnonzero(~stop & ~idle)
    keys = np.concatenate([(stem[pairs] + 1) * stems + stem[pairs + 1], stem[single]])
    return keys, np.concatenate([pairs, single]), np.concatenate([pairs + 1, single])


def _ideas(source: Source, least: int, known: float) -> Ideas:
    terms, stems = source.terms, len(source.terms.stems)
    found = _phrases(terms, terms.stem_of, stems)
    keys, firsts, lasts = (each[_counting(source)[terms.text_of[found[1]]]] for each in found)
    keys, example, phrases = np.unique(keys, return_index=True, return_inverse=True)
    size = max(len(keys), 1)
    units, phrases = np.divmod(np.unique(terms.text_of[firsts] * size + phrases), size)
    documents = source.owners[units]
    by_document = len(np.unique(documents)) >= 3
    held = np.unique(documents * size + phrases) % size if by_document else phrases
    counts = np.bincount(held, minlength=len(keys))

    worths = counts.astype(float)
    kept = (counts >= least) & (keys >= stems)
    if kept.sum() < _ENOUGH_PAIRS:
        # Short or few documents share few pairs, so rarer ones and single terms count too.
        kept = counts >= min(least, 2, counts.max(initial=0))
        worths[keys >= stems] *= 2
    if source.topic.known:
        earlier = known_terms(source)
        numbers = np.array([terms.stem_number.get(stem, -1) for stem in earlier.stems], np.int64)
        worths[np.isin(keys, _phrases(earlier, numbers[earlier.stem_of], stems)[0])] *= known
        kept &= worths > 0
    carried = kept[phrases]
    starts = units[carried].searchsorted(np.arange(len(source) + 1))
    return Ideas(
        Ragged(starts, (np.cumsum(kept) - 1)[phrases[carried]]),
        worths[kept].round(2),
        counts[kept],
        "document" if by_document else "sentence",
        np.column_stack([firsts, lasts])[example[kept]],
    )

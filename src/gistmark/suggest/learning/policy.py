"""Position policies, OPP and SPP: a unit scores what its position yielded in the training data."""

from __future__ import annotations

import numpy as np

from gistmark.arrays import Flags, Floats, Ints
from gistmark.suggest.learning.features import layout
from gistmark.suggest.learning.learner import Learner, Tables
from gistmark.suggest.source import Source

# The last of each stands for all later ones too.
_UNITS, _PARAGRAPHS, _WITHIN = 50, 20, 8
_CELLS = _PARAGRAPHS * _WITHIN
_CAUTION = 10
"""A position seen this many times is trusted half way, so that one lucky unit cannot lead."""


def keyword_yields(source: Source) -> tuple[Floats, Flags]:
    """Per unit, its share of the terms of the title and abstracts, and whether there are any."""
    topic, terms, places = source.topic, source.terms, layout(source)
    common = set(terms.terms_of(" ".join([topic.title, *(r.text for r in topic.references)])))
    keywords = [common.union(terms.terms_of(f"{d.title} {d.abstract}")) for d in topic.documents]
    own = [keywords[document] for document in places.document]
    yields = [
        len(wanted.intersection(terms.stems[term] for term in held)) / max(len(wanted), 1)
        for wanted, held in zip(own, terms.content, strict=True)
    ]
    return np.array(yields, float), np.array(list(map(bool, own)), np.bool_) & ~places.heading


def _features(source: Source) -> Floats:
    """The unit's number (0 for a heading), and its cell of paragraph and place (0 for none)."""
    places = layout(source)
    number = np.where(places.heading, 0, np.minimum(places.number + 1, _UNITS))
    cell = np.minimum(places.paragraph, _PARAGRAPHS - 1) * _WITHIN
    cell += np.minimum(places.within + 1, _WITHIN)
    return np.column_stack([number, np.where(places.paragraph < 0, 0, cell)]).astype(float)


def _tally(places: Ints, size: int, weights: Floats | None = None) -> Floats:
    return np.bincount(places, weights, size + 1)[1:].astype(float)


def _fit(rows: Floats, yields: Floats) -> Tables:
    number, cell = rows.T.astype(np.int64)
    sums, seen = _tally(number, _UNITS, yields), _tally(number, _UNITS)
    # A position that was hardly seen leans on the one before it, and the first on the mean.
    means = [sums.sum() / max(seen.sum(), 1)]
    for total, count in zip(sums, seen, strict=True):
        means.append((total + _CAUTION * means[-1]) / (count + _CAUTION))
    return {
        "yield by position": np.array(means[1:]),
        "total by paragraph and place": _tally(cell, _CELLS, yields),
        "units by paragraph and place": _tally(cell, _CELLS),
    }


def _score(tables: Tables, rows: Floats) -> Floats:
    number, cell = rows.T.astype(np.int64)
    plain = np.append(0, tables["yield by position"])[number]
    total = np.append(0, tables["total by paragraph and place"])[cell]
    seen = np.append(0, tables["units by paragraph and place"])[cell]
    return np.asarray((total + _CAUTION * plain) / (seen + _CAUTION))


def _policy(yielded: str) -> Learner:
    def explain(tables: Tables, row: Floats) -> str:
        number, cell = map(int, row)
        if not number:
            return "a heading"
        where = f"position {_spell(number, _UNITS)} in its document"
        if cell:
            paragraph, within = divmod(cell - 1, _WITHIN)
            where = f"position {_spell(within + 1, _WITHIN)} in paragraph "
            where += _spell(paragraph + 1, _PARAGRAPHS)
        return f"{where} yields on average {yielded.format(_score(tables, row[None])[0])}"

    sizes = {
        "yield by position": _UNITS,
        "total by paragraph and place": _CELLS,
        "units by paragraph and place": _CELLS,
    }
    return Learner(_features, _fit, _score, explain, sizes, signed=False)


def _spell(place: int, last: int) -> str:
    return f"{place} or later" if place == last else str(place)


OPP = _policy("{:.0%} of the title and abstract words")
SPP = _policy("a weight of {:.2f} in marks or SCUs")

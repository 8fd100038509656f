"""Sentences ranked by a random walk among those that resemble each other."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gistmark.arrays import Floats
from gistmark.suggest.method import Method, Suggestion, parameter
from gistmark.suggest.ranking import highlight_threshold, ranked_verdicts
from gistmark.suggest.source import Source

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Spread = Callable[[Floats], Floats]
"""Multiplies by the links: what each unit receives when each sends so much along every link."""
MOST_LINKS = 200
_CELLS_AT_ONCE = 1_000_000
_TOLERANCE, _MOST_STEPS = 1e-6, 300


@dataclass(frozen=True)
class _Walk(Method):
    highlight: float = highlight_threshold(0.85)
    damping: float = parameter(
        "number",
        0.85,
        "How much a sentence's rank depends on its neighbours' ranks.",
        0,
        0.95,
        0.05,
    )

    def links(self, source: Source) -> tuple[Spread, Floats]:
        """The links, and the total weight of those that leave each unit."""
        raise NotImplementedError

    def suggest(self, source: Source) -> Suggestion:
        if len(source.terms.content.values):
            spread, leaving = self.links(source)
            ranks = self._walk(spread, leaving)
        else:
            ranks, leaving = np.ones(len(source)), np.zeros(len(source))

        def reason(unit: int) -> str:
            if not leaving[unit]:
                return "resembles no other sentence"
            return f"{ranks[unit]:.2f} times as central as the average sentence"

        return Suggestion(ranks, ranked_verdicts(source, ranks, self.highlight, dim=0), reason)

    def _walk(self, spread: Spread, leaving: Floats) -> Floats:
        """PageRank, scaled so that the average unit has 1."""
        shares = np.divide(1, leaving, out=np.zeros(len(leaving)), where=leaving > 0)
        ranks = np.ones(len(leaving))
        for _ in range(_MOST_STEPS):
            earlier = ranks
            ranks = 1 - self.damping + self.damping * spread(earlier * shares)
            if np.abs(ranks - earlier).mean() < _TOLERANCE:
                break
        # Rounded, so that the last bits of arithmetic never break a tie.
        return np.asarray((ranks / ranks.mean()).round(9))


@dataclass(frozen=True)
class LexRank(_Walk):
    """Prefers sentences that resemble many others, above all in rare words (Erkan and Radev)."""

    name = "lexrank"
    title = "Central sentences (LexRank)"
    threshold: float = parameter(
        "number", 0.1, "How alike two sentences must be to be linked, from 0 to 1.", 0, 1, 0.01
    )

    def links(self, source: Source) -> tuple[Spread, Floats]:
        graph = source.remember("lexrank", lambda: _nearest(source.terms.vectors)).copy()
        graph.data[graph.data < self.threshold] = 0
        graph.eliminate_zeros()
        return graph.T.tocsr().dot, graph.sum(axis=1)


def _nearest(vectors: csr_array) -> csr_array:
    """Each unit's cosines with its `MOST_LINKS` nearest, a few rows at a time to bound memory."""
    from scipy.sparse import csr_array, vstack

    size, columns = vectors.shape[0], vectors.T.tocsr()
    step = max(_CELLS_AT_ONCE // size, 1)
    kept = min(MOST_LINKS, size)
    blocks = []
    for start in range(0, size, step):
        distances = (-vectors[start : start + step] @ columns).toarray()
        np.fill_diagonal(distances[:, start:], 0)
        near = np.argpartition(distances, kept - 1, axis=1)[:, :kept]
        cosines = -np.take_along_axis(distances, near, axis=1)
        row_starts = np.arange(len(near) + 1) * kept
        entries = (cosines.ravel(), near.astype(np.int32).ravel(), row_starts)
        blocks.append(csr_array(entries, shape=distances.shape))
    return vstack(blocks, format="csr")


@dataclass(frozen=True)
class TextRank(_Walk):
    """Prefers sentences that share words with many others (Mihalcea and Tarau)."""

    name = "textrank"
    title = "Well-connected sentences (TextRank)"

    def links(self, source: Source) -> tuple[Spread, Floats]:
        return source.remember("textrank", lambda: _overlaps(source))


def _overlaps(source: Source) -> tuple[Spread, Floats]:
    """Links weigh the shared terms over the sum of the logarithms of the two lengths.

    They are never stored. The table of 1 / (a + b) is a sum of a few products f(a) f(b), to ten
    digits, and each of those lets the sum over units be taken term by term.
    """
    holds = source.terms.counts.sign()
    holds = holds[:, np.flatnonzero(holds.sum(axis=0) > 1)]
    holders = holds.T.tocsr()
    lengths = np.maximum(source.terms.content.sizes, 2)
    logs, log_of_unit = np.unique(np.log(lengths), return_inverse=True)
    eigenvalues, eigenvectors = np.linalg.eigh(1 / np.add.outer(logs, logs))
    large = eigenvalues > 1e-11 * eigenvalues.max()
    factors = (eigenvectors[:, large] * np.sqrt(eigenvalues[large]))[log_of_unit]
    to_itself = holds.sum(axis=1) * (factors**2).sum(axis=1)

    def spread(sent: Floats) -> Floats:
        received = holds @ (holders @ (factors * sent[:, None]))
        return np.asarray(np.einsum("ij,ij->i", received, factors) - to_itself * sent)

    return spread, spread(np.ones(len(source)))

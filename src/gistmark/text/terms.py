"""The words and terms of many texts, as arrays. A term is the stem of any but a stop word."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import TYPE_CHECKING

import numpy as np

from gistmark.arrays import Floats, Ints, Ragged, flags, numbered_in_order
from gistmark.text.idf import cosine_idf
from gistmark.text.language import Language, words_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Terms:
    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self.language = language
        words = list(map(words_of, texts))
        starts = np.fromiter(accumulate(map(len, words), initial=0), np.int64, len(words) + 1)
        self.form_number, forms = numbered_in_order(chain.from_iterable(words), starts[-1])
        self.forms = list(self.form_number)
        """The distinct folded words."""
        self.words = Ragged(starts, forms)
        """Per text, its words as places in `forms`."""
        stems = language.stems(self.forms)
        self.stem_number, stem_of = numbered_in_order(stems, len(stems))
        self.stem_of = stem_of
        """Per form."""
        self.stems = list(self.stem_number)
        self.is_stop = flags(map(language.stop_words.__contains__, self.forms))
        """Per form."""
        self.text_of = self.words.row_of_value
        """Per word."""

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def content(self) -> Ragged[np.int64]:
        """Per text, its terms in order, as places in `stems`."""
        (kept,) = (~self.is_stop)[self.words.values].nonzero()
        starts = kept.searchsorted(self.words.starts)
        return Ragged(starts, self.stem_of[self.words.values[kept]])

    @cached_property
    def counts(self) -> csr_array:
        """Texts by stems."""
        from scipy.sparse import csr_array

        entries = (np.ones(len(self.content.values)), self.content.values, self.content.starts)
        matrix = csr_array(entries, shape=(len(self), len(self.stems)), copy=True)
        matrix.sum_duplicates()
        return matrix

    @cached_property
    def idf(self) -> Floats:
        """Per stem, by the share of the texts that hold it. It is never 0."""
        holding = np.bincount(self.counts.indices, minlength=len(self.stems))
        return cosine_idf(len(self), holding)

    @cached_property
    def vectors(self) -> csr_array:
        """TF·IDF rows of length 1, or empty, so that products are cosines."""
        matrix = self.counts.copy()
        matrix.data *= self.idf[matrix.indices]
        rows = np.repeat(np.arange(len(self)), np.diff(matrix.indptr))
        matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2))[rows]
        return matrix

    def terms_of(self, text: str) -> list[str]:
        """The terms of any other text."""
        words = [word for word in words_of(text) if word not in self.language.stop_words]
        return self.language.stems(words)

    def numbers_of(self, stems: Sequence[str]) -> Ints:
        """The index of each of some other text's stems in `stems`, or -1 if it is not there."""
        return np.array([self.stem_number.get(stem, -1) for stem in stems], np.int64)

    def counts_of(self, text: str) -> Floats:
        """Per stem, how often another text holds it as a term."""
        if not text:
            return np.zeros(len(self.stems))
        known = [self.stem_number[term] for term in self.terms_of(text) if term in self.stem_number]
        return np.bincount(np.array(known, np.int64), minlength=len(self.stems)).astype(float)

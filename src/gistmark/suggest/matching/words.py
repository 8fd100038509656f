"""The words of a set of SCUs, what each is worth, and where texts hold them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, takewhile

import numpy as np

from gistmark.arrays import Flags, Floats, int_rows
from gistmark.text.language import language, words_of
from gistmark.text.word_lists import english_list

# Stop lists also hold words that an SCU can turn on, such as "won", "second" and "never".
_GRAMMAR = (
    "a an the be have do of in on at to for from by with as and or but that this these those there "
    "it its he him his she her they them their who which s will would also than into"
)
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
# The list of irregular forms knows these only as the plurals of "leaf" and "life".
_MOSTLY_VERBS = {"leaves": "leave", "lives": "live"}
_THOUSANDS = re.compile(r"(?<=\d)(?:,| , )(?=\d{3}\b)")
_PLAIN_WORD = re.compile(r"[0-9A-Za-z]")
_DIGIT = re.compile(r"\d")
_UNIT = re.compile(r"(\d)(?=[a-z])(?!(?:st|nd|rd|th|s)\b)")
_DENIAL = re.compile(r"n ?['’] ?t\b|not\b(?<=\bcannot)", re.IGNORECASE)
_WILL_NOT = re.compile(r"\bwo ?n['’]t\b", re.IGNORECASE)
DENIALS = frozenset(
    ("not", "no", "never", "nobodi", "neither", "without", "fail", "refus", "unabl")
)
"""As stems."""
_NAME = re.compile(r"\b[A-Z]\w+")
# Names and numbers are seldom paraphrased, so their absence says most.
_GRAMMAR_WORTH, _STOP_WORTH, _NAME_WORTH, _NUMBER_WORTH = 0.1, 0.4, 1.4, 2.0
_SHARING = 1.7
"""A word's worth is divided by the number of SCUs that have it, to this power."""
_LEAST_LIKENESS, _FEWEST_TRIGRAMS = 0.5, 4


@cache
def _base_forms() -> dict[str, str]:
    listed = english_list("wordnet-exceptions")
    digits = {word: str(value) for value, word in enumerate(_NUMBERS.split())}
    digits |= {word: str(10 * value) for value, word in enumerate(_TENS.split(), 2)}
    return dict(zip(listed[::2], listed[1::2], strict=True)) | digits | _MOSTLY_VERBS


@lru_cache(maxsize=2**16)
def _stem(word: str) -> str:
    return language("en").stems([_base_forms().get(word, word)])[0]


def encodable(text: str) -> str:
    """Without half a surrogate pair, which JSON can hold and which stops stemmers and models."""
    return text.encode(errors="ignore").decode()


def stems_of(text: str) -> list[str]:
    plain = encodable(text)
    if _DENIAL.search(plain):
        plain = _DENIAL.sub(" not", _WILL_NOT.sub("will not", plain))
    if _DIGIT.search(plain):
        plain = _UNIT.sub(r"\1 ", _THOUSANDS.sub("", plain))
    return list(map(_stem, words_of(plain)))


def has_word(text: str) -> bool:
    return bool(_PLAIN_WORD.search(text) or stems_of(text))


@cache
def _light_stems() -> dict[str, float]:
    stops = {stem: _STOP_WORTH for stem in map(_stem, language("en").stop_words) if stem.isalpha()}
    return stops | dict.fromkeys(grammar_stems(), _GRAMMAR_WORTH)


@cache
def grammar_stems() -> frozenset[str]:
    return frozenset(stems_of(_GRAMMAR))


def is_grammar(stem: str) -> bool:
    return stem in grammar_stems()


def _worth(stem: str, names: set[str]) -> float:
    if stem[0].isdigit():
        return _NUMBER_WORTH
    return _light_stems().get(stem, _NAME_WORTH if stem in names else 1.0)


@lru_cache(maxsize=2**16)
def _trigrams(stem: str) -> frozenset[str]:
    """Short words and grammar match only themselves."""
    if len(stem) < _FEWEST_TRIGRAMS or not stem.isalpha() or is_grammar(stem):
        return frozenset()
    padded = f"  {stem}"
    return frozenset(padded[at : at + 3] for at in range(len(stem)))


class ScuWords:
    """A row is one wording of an SCU, and an entry is one distinct stem of a row."""

    def __init__(self, wordings: Sequence[Sequence[str]]) -> None:
        """Every SCU needs a wording, and every wording a word."""
        self.texts = list(chain.from_iterable(wordings))
        self.first_rows = np.cumsum([0, *map(len, wordings)])[:-1]
        """Per SCU."""
        self.in_order = list(map(stems_of, self.texts))
        self.stems = list(dict.fromkeys(chain.from_iterable(self.in_order)))
        self._number = {stem: number for number, stem in enumerate(self.stems)}
        self.rows = int_rows([[self._number[s] for s in dict.fromkeys(r)] for r in self.in_order])
        scus_with = Counter(
            stem
            for first, scu_wordings in zip(self.first_rows, wordings, strict=True)
            for stem in set(chain.from_iterable(self.in_order[first : first + len(scu_wordings)]))
        )
        entries = [self.stems[number] for number in self.rows.values]
        self.scu_of_row = np.repeat(np.arange(len(wordings)), list(map(len, wordings)))
        self.row_of_entry = np.repeat(np.arange(len(self.texts)), self.rows.sizes)
        capitalised = (_NAME.findall(text) for text in self.texts if not text.isupper())
        names = set(stems_of(" ".join(chain.from_iterable(capitalised)))) - _light_stems().keys()
        self.names = names
        self.worth: Floats = np.array([_worth(stem, names) for stem in entries])
        """Per entry."""
        self.subjects = [set(takewhile(names.__contains__, row)) for row in self.in_order]
        """Per row, the name that it starts with, if any."""
        rows = zip(self.in_order, self.subjects, strict=True)
        self.is_subject: Flags = np.array(
            [stem in subject for row, subject in rows for stem in dict.fromkeys(row)]
        )
        """Per entry."""
        self.telling: Floats = self.worth / [scus_with[stem] ** _SHARING for stem in entries]
        """Per entry. A word that many SCUs share, such as their subject, tells little."""
        self._with_trigram: dict[str, list[int]] = defaultdict(list)
        for number, stem in enumerate(self.stems):
            for trigram in _trigrams(stem):
                self._with_trigram[trigram].append(number)
        self._trigrams = frozenset(self._with_trigram)
        self._alike: dict[str, list[tuple[int, float]]] = {}

    def held(self, texts: Sequence[Iterable[str]]) -> Floats:
        """Texts by entries: 1 where a text has the stem, and less for one spelt much like it."""
        held = np.zeros((len(texts), len(self.stems)))
        alike = self._alike
        for row, stems in zip(held, texts, strict=True):
            for stem in stems:
                for number, likeness in alike[stem] if stem in alike else self._like(stem):
                    if likeness == 1 or likeness > row[number]:
                        row[number] = likeness
        return held[:, self.rows.values]

    def _like(self, stem: str) -> list[tuple[int, float]]:
        dice = {}
        trigrams = _trigrams(stem) & self._trigrams
        if len(trigrams) >= _FEWEST_TRIGRAMS:
            shared = Counter(chain.from_iterable(map(self._with_trigram.__getitem__, trigrams)))
            for number, count in shared.items():
                if count >= _FEWEST_TRIGRAMS:
                    dice[number] = 2 * count / (len(stem) + len(self.stems[number]))
        if stem in self._number:
            dice[self._number[stem]] = 1.0
        self._alike[stem] = [match for match in dice.items() if match[1] >= _LEAST_LIKENESS]
        return self._alike[stem]

    def total(self, entries: Floats) -> Floats:
        """Sum the last axis over each row."""
        return np.add.reduceat(entries, self.rows.starts[:-1], axis=-1)

    def share(self, held: Floats, weights: Floats) -> Floats:
        return self.total(held * weights) / self.total(weights)

    def entries_of(self, scu: int) -> slice:
        starts = self.rows.starts[self.first_rows[scu : scu + 2]]
        return slice(starts[0], starts[1] if len(starts) > 1 else None)

    def pooled(self, rows: Floats) -> Floats:
        """From wordings to SCUs, on the last axis. The best wording and their mean count equally,
        since a contributor can be a fragment that matches by chance."""
        sizes = np.diff(self.first_rows, append=len(self.texts))
        mean = np.add.reduceat(rows, self.first_rows, axis=-1) / sizes
        return np.asarray((np.maximum.reduceat(rows, self.first_rows, axis=-1) + mean) / 2)

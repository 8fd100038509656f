"""A choice of measures and settings, which scores batches of pairs."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import Any, NamedTuple, get_args

import numpy as np

from gistmark.arrays import Flags, Floats, Ints
from gistmark.errors import InputError, one_of
from gistmark.measure.rouge import figures
from gistmark.measure.rouge.elements import ElementCoder
from gistmark.measure.rouge.measures import (
    ELEMENTS,
    N_GRAMS,
    UNION_LCS,
    WEIGHTED_LCS,
    Measure,
    parse_measure,
)
from gistmark.signature import sign
from gistmark.text.tokeniser import Profile, Text, Tokeniser
from gistmark.text.units import Budget, whole_number
from gistmark.text.word_lists import english_list

DEFAULT_MEASURES = ("rouge-1", "rouge-2", "rouge-l")
DEFAULT_PARSER = "en_core_web_sm"
MOST_TOKENS = 200_000
"""Per text, for the measures whose time grows with the product of two lengths."""
References = str | Sequence[Text]
_CODES = Tokeniser("nist", stem=False)
_UNIGRAMS = np.array([[N_GRAMS, 1.0]])


class Scored(NamedTuple):
    figures: Floats
    """By pair and measure: precision, recall and F."""
    empty: Flags
    """Pairs in which some text has no token."""
    discarded: Flags
    """Pairs with a text of which the profile ignores most letters."""


class TooLongError(InputError):
    pair = 0


@dataclass(frozen=True)
class Scorer:
    measures: tuple[Measure, ...]
    tokeniser: Tokeniser
    best: bool
    jackknife: bool
    parser: str

    @classmethod
    def from_options(
        cls,
        measures: str | Sequence[str] = DEFAULT_MEASURES,
        profile: str = "default",
        stem: bool | None = None,
        stop_words: bool | Collection[str] = False,
        combine: str | None = None,
        jackknife: bool = False,
        words: int | None = None,
        characters: int | None = None,
        parser: str = DEFAULT_PARSER,
    ) -> Scorer:
        if isinstance(stop_words, str):
            raise InputError("stop_words must be True, or a list of words")
        names = tuple(measures.replace(",", " ").split() if isinstance(measures, str) else measures)
        stops = stop_words if isinstance(stop_words, bool) else frozenset(stop_words)
        return _checked(names, profile, stem, stops, combine, jackknife, words, characters, parser)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(measure.name for measure in self.measures)

    @cached_property
    def signature(self) -> str:
        return sign(
            ",".join(self.names),
            **self.tokeniser.settings,
            references="best" if self.best else "pooled",
            jackknife=self.jackknife,
            parser=self.parser if "be" in self.names else None,
        )

    @cached_property
    def _plan(self) -> tuple[Floats, bool, int]:
        """The rows for the kernel, whether they need sentences, and their limit on tokens."""
        own = [measure for measure in self.measures if measure.kind != ELEMENTS]
        rows = np.array([(kind, parameter) for _, kind, parameter in own], float).reshape(-1, 2)
        sentences = any(measure.kind in (UNION_LCS, WEIGHTED_LCS) for measure in own)
        return rows, sentences, MOST_TOKENS if any(m.kind != N_GRAMS for m in own) else 2**62

    def score(self, candidates: Sequence[Text], references: Sequence[References]) -> Scored:
        return self.prepare(candidates, references)[0]()

    def prepare(
        self,
        candidates: Sequence[Text],
        references: Sequence[References],
        unjackknifed: Sequence[int] = (),
    ) -> tuple[Callable[[], Scored], int]:
        """Do what needs Python. Gives the rest, which can run in a thread, and its size."""
        pairs = len(candidates)
        if set(map(type, references)) <= {str}:
            texts: list[Any] = [*candidates, *references]
            starts = np.arange(pairs + 1)
        else:
            several = [[each] if isinstance(each, str) else each for each in references]
            if not all(map(len, several)):
                raise InputError("every candidate needs at least one reference")
            texts = [*candidates, *chain.from_iterable(several)]
            starts = np.fromiter(accumulate(map(len, several), initial=0), np.int64, pairs + 1)
        jackknifed = np.zeros(pairs, np.bool_)
        if self.jackknife:
            jackknifed[:] = True
            jackknifed[list(unjackknifed)] = False
        rows, sentences, most = self._plan
        data = self.tokeniser.pack(texts, sentences)
        coded = None
        if len(rows) < len(self.measures):
            coded = _CODES.pack(ElementCoder(self.tokeniser, self.parser)(texts))

        def finish() -> Scored:
            found, noticed = self._run(self.tokeniser, data, starts, jackknifed, rows, most)
            if coded is not None:
                more, of_coded = self._run(_CODES, coded, starts, jackknifed, _UNIGRAMS, 2**62)
                found = np.insert(found, self.names.index("be"), more[:, 0], axis=1)
                noticed = noticed if len(rows) else of_coded & figures.EMPTY
            return self._inspect(found, noticed, texts, starts)

        return finish, len(data)

    def _run(
        self,
        tokeniser: Tokeniser,
        data: bytes,
        starts: Ints,
        jackknifed: Flags,
        rows: Floats,
        most: int,
    ) -> tuple[Floats, Ints]:
        profile = self.tokeniser.profile
        by = figures.BEST_F if profile == "google" else figures.BEST_RECALL
        found = np.zeros((len(jackknifed), len(rows), 3))
        noticed = np.zeros(len(jackknifed), np.int64)
        settings = (rows, by if self.best else figures.POOLED, profile == "nist", most)
        figures.score_pairs(tokeniser.tokenise(data), starts, jackknifed, *settings, found, noticed)
        return found, noticed

    def _inspect(self, found: Floats, noticed: Ints, texts: list[Text], starts: Ints) -> Scored:
        pairs = len(noticed)
        empty, discarded = np.zeros(pairs, np.bool_), np.zeros(pairs, np.bool_)
        for pair in noticed.nonzero()[0].tolist():
            if noticed[pair] & figures.TOO_LONG:
                error = TooLongError(
                    f"a text has more than {MOST_TOKENS:,} tokens, the limit for ROUGE-L, W and S"
                )
                error.pair = pair
                raise error
            empty[pair] = noticed[pair] & figures.EMPTY
            if self.tokeniser.profile != "default":
                own = [texts[pair], *texts[pairs + starts[pair] : pairs + starts[pair + 1]]]
                discarded[pair] = any(map(_mostly_beyond_ascii, own))
        return Scored(found, empty, discarded)


def _mostly_beyond_ascii(text: Text) -> bool:
    whole = "".join(text) if not isinstance(text, str) else text
    letters = [] if whole.isascii() else list(filter(str.isalnum, whole))
    return 2 * sum(map(str.isascii, letters)) < len(letters)


@lru_cache(maxsize=64, typed=True)
def _checked(
    names: tuple[str, ...],
    profile: Profile,
    stem: bool | None,
    stop_words: bool | frozenset[str],
    combine: str | None,
    jackknife: bool,
    words: int | None,
    characters: int | None,
    parser: str,
) -> Scorer:
    one_of("profile", profile, get_args(Profile))
    combine = combine or ("best" if profile == "google" else "pooled")
    one_of("combine", combine, ("pooled", "best"))
    measures = tuple(dict.fromkeys(parse_measure(name, profile) for name in names))
    if not measures:
        raise InputError("name at least one measure")
    if isinstance(stop_words, bool):
        stop_words = frozenset(english_list("smart-stop-words") if stop_words else ())
    tokeniser = Tokeniser(profile, profile != "google" if stem is None else bool(stem), stop_words)
    if words is not None or characters is not None:
        if words is not None and characters is not None:
            raise InputError("give a limit in words or in characters, not both")
        if any(measure.kind == ELEMENTS for measure in measures):
            raise InputError("Basic Elements take no length limit; cut the texts before parsing")
        limit = Budget.from_options(words, characters, None)
        whole_number(limit.measure, limit.limit, 1)
        tokeniser = replace(tokeniser, limit=limit)
    return Scorer(measures, tokeniser, combine == "best", bool(jackknife), parser)

"""A document's anaphors with their likely antecedents, and the links that follow from them."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from gistmark.suggest.anaphora.empty_it import why_empty
from gistmark.suggest.anaphora.lexicon import (
    CONJUNCTIONS,
    DEMONSTRATIVES,
    POSSESSIVES,
    PRONOUNS,
    SAYING,
    Agreement,
)
from gistmark.suggest.anaphora.memory import MOST_PROPOSALS, Memory, salience
from gistmark.suggest.anaphora.nouns import Noun, nouns_by_sentence
from gistmark.suggest.anaphora.pointing import is_demonstrative, phrase_end, why_not_pointing_back
from gistmark.suggest.anaphora.words import Words, words_by_sentence
from gistmark.text.document import Document, Link, Span
from gistmark.text.language import language_of

Kind = Literal["pronoun", "demonstrative", "description"]
_CANDIDATES = PRONOUNS.keys() | DEMONSTRATIVES | {"the"}
_OFF_THE_THREAD = {"heading": 0.6, "caption": 0.4, "note": 0.4, "table": 0.4, "code": 0.1}
_PRONOUN_PROMINENCE = 2
_LOOK_BACK = 30
_NEAR = 12
_CLAUSE_STARTS = CONJUNCTIONS | SAYING | {"that", ",", ";", ":"}


@dataclass(frozen=True, slots=True)
class Anaphor:
    span: Span
    text: str
    sentence: int
    kind: Kind
    referential: bool
    """Whether it points back to something that the text has mentioned."""
    antecedents: tuple[int, ...]
    """Earlier sentences, the likeliest first."""
    internal: bool
    """Whether it is probably resolved within its own sentence."""
    reason: str
    guessed: bool = False
    """Whether `internal` rests only on a fitting noun earlier in the sentence."""


def is_english(document: Document) -> bool:
    return language_of([document]).code in ("en", "eng")


def find_anaphors(document: Document) -> list[Anaphor]:
    """Every candidate in order, non-referential ones included. Only English has any."""
    return list(_Reader(document).anaphors()) if is_english(document) else []


def proposed_links(document: Document) -> tuple[Link, ...]:
    """For a cohesive extract: the needs of pronouns and bare demonstratives.

    A needless link costs a few words and a missing one the sense, so doubtful cases get one.
    """
    links: dict[tuple[int, int], Link] = {}
    for each in find_anaphors(document):
        bare = each.kind == "pronoun" or each.text.lower() in DEMONSTRATIVES
        if bare and each.antecedents and (each.guessed or not each.internal):
            link = Link(each.sentence, each.antecedents[:1], each.span)
            links.setdefault((each.sentence, each.antecedents[0]), link)
    return tuple(links.values())


class _Reader:
    """Goes through a document once, remembering what it has read."""

    def __init__(self, document: Document) -> None:
        self._document, self._memory = document, Memory()
        self._sentence = 0
        self._nouns: list[Noun] = []
        self._pronouns: dict[Agreement, Noun] = {}

    def anaphors(self) -> Iterator[Anaphor]:
        sentences, blocks = list(words_by_sentence(self._document)), self._document.paragraphs
        rows = zip(
            sentences, nouns_by_sentence(sentences), self._document.sentence_blocks(), strict=True
        )
        for sentence, (words, nouns, block) in enumerate(rows):
            self._sentence, self._nouns, self._pronouns = sentence, nouns, {}
            for place, word in enumerate(words.lower):
                if word in _CANDIDATES and (found := self._judge(words, place)):
                    yield found
            kind = blocks[block].kind
            # A headline's pronoun starts no chain in the text below it.
            pronouns = [] if kind in ("title", "heading") else list(self._pronouns.values())
            self._memory.add(sentence, nouns, pronouns, _OFF_THE_THREAD.get(kind, 1))

    def _judge(self, words: Words, place: int) -> Anaphor | None:
        word = words.lower[place]
        if word not in PRONOUNS:
            return self._phrase(words, place)
        if words.forms[place] == "IT" and words.cased and words.forms[place - 1].islower():
            return None
        if word == "it" and (why := why_empty(words, place)):
            return self._anaphor(words.span(place, place), "pronoun", why)
        return self._pronoun(words, place)

    def _pronoun(self, words: Words, place: int) -> Anaphor:
        word = words.lower[place]
        agreement = PRONOUNS[word]
        earlier = self._memory.candidates(agreement, self._sentence)
        own = max(self._nouns_before(place), key=lambda n: salience(n, agreement), default=None)
        head, internal, guessed = earlier[0].head if earlier else "", True, False
        if agreement in self._pronouns:
            why = "follows a like pronoun in its sentence"
        elif own and salience(own, agreement) >= _needed_within(words, place, own):
            head, why = own.head, f'may stand for "{words.forms[own.place]}" in its sentence'
            guessed = bool(earlier) and word not in POSSESSIVES
        elif word.endswith(("self", "selves")) and place:
            why = "is reflexive"
        else:
            internal, why = False, "has no likely antecedent in its sentence"
        self._pronouns.setdefault(agreement, Noun(place, head, {agreement: 1}, _PRONOUN_PROMINENCE))
        ranked = self._ranking(each.sentence for each in earlier)
        found = self._anaphor(words.span(place, place), "pronoun", why, ranked, internal)
        return replace(found, guessed=True) if guessed else found

    def _phrase(self, words: Words, place: int) -> Anaphor | None:
        last, definite = phrase_end(words, place), words.lower[place] == "the"
        if (last == place) if definite else not is_demonstrative(words, place):
            return None
        kind: Kind = "description" if definite else "demonstrative"
        span, head = words.span(place, last), words.lower[last]
        if why := why_not_pointing_back(words, place, last):
            return self._anaphor(span, kind, why)
        if last == place:
            internal = place > _NEAR and head != "this"
            return self._anaphor(
                span, kind, "points to what was just said", self._ranking([]), internal
            )
        naming = self._memory.naming(head)
        internal = any(noun.head == head for noun in self._nouns_before(place))
        if naming or internal:
            ranked = (
                naming if definite else self._ranking(n for n in naming if self._sentence - n < 4)
            )
            return self._anaphor(span, kind, f'repeats "{words.forms[last]}"', ranked, internal)
        if definite and words.at(place + 1) not in ("former", "latter", "same"):
            return self._anaphor(span, kind, "is the first mention of its noun")
        return self._anaphor(span, kind, "renames what was just said", self._ranking([]), False)

    def _nouns_before(self, place: int) -> list[Noun]:
        end = bisect_left(self._nouns, place, key=lambda noun: noun.place)
        return self._nouns[max(end - _LOOK_BACK, 0) : end]

    def _ranking(self, likely: Iterable[int]) -> list[int]:
        """Filled up with the nearest sentences."""
        nearest = range(self._sentence - 1, max(self._sentence - 4, -1), -1)
        return list(dict.fromkeys([*likely, *nearest]))[:MOST_PROPOSALS]

    def _anaphor(
        self,
        span: Span,
        kind: Kind,
        why: str,
        ranked: Iterable[int] = (),
        internal: bool | None = None,
    ) -> Anaphor:
        """One that is neither inside nor outside its sentence is not referential."""
        text, referential = span.of(self._document.text), internal is not None
        return Anaphor(
            span, text, self._sentence, kind, referential, tuple(ranked), bool(internal), why
        )


def _needed_within(words: Words, place: int, noun: Noun) -> float:
    """The salience at which a noun of the pronoun's own sentence is taken as its antecedent."""
    between = words.lower[noun.place + 1 : place]
    if words.lower[place] in POSSESSIVES:
        return 0.7 if len(between) < _NEAR else 0.85
    # In one clause, a pronoun that is not reflexive differs from the subject.
    return 0.85 if _CLAUSE_STARTS.intersection(between) else math.inf

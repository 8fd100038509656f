"""People whom a sentence names by surname alone, after the document has named them in full."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gistmark.suggest.anaphora import lexicon
from gistmark.suggest.anaphora.lexicon import guess_part, listed
from gistmark.suggest.anaphora.nouns import is_title, may_name_a_person
from gistmark.text.document import Span

_CAPITALISED = re.compile(r"[^\W\d_a-z](?<![\w-].)[^\W\d_]*[a-z](?:-[A-Z][a-z]+)?(?![\w-])")
_COURTESY = listed("mr mrs ms miss dr")
# Without capitals, only these settings show that a word names a person.
_PERSON_SETTING = re.compile(
    r"\b(?:mrs?|ms|miss|dr) (?:\. )?([a-z-]{3,})\b(?! [a-z-]+ ,)"
    r"|(?:^|[,'] )([a-z-]{3,}) (?:said|says|told|added|, \d\d ,|, who\b)|\bsaid ([a-z-]{3,}) [.,]"
)
# It is matched on reversed text.
_WORD_BEFORE = re.compile(r"\s+(\.\s?)?([\w-]++)(?<=[^\W\d_])")
_PARTICLES = listed("van von de der den da di del la le bin al el")
_NO_GIVEN_NAME = listed("""
    north south east west northern southern eastern western central new great united san santa los
    las saint st fort port mount lake cape national international royal""")
_REACH = 30  # characters


class Surname(NamedTuple):
    name: str
    span: Span
    """In the sentence."""


class Surnames:
    """Of one document. A word is looked up only when a sentence with it is asked about."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._is_cased = not text.islower()
        self._known: dict[str, bool] = {}

    def bare_in(self, sentence: str) -> Iterator[Surname]:
        for name, span in self._candidates(sentence):
            if name not in self._known:
                self._known[name] = self._is_surname(name)
            if self._known[name] and not names_in_full(sentence, name):
                yield Surname(name, span)

    def _candidates(self, sentence: str) -> Iterator[Surname]:
        if not self._is_cased:
            for match in _PERSON_SETTING.finditer(sentence):
                group = match.lastindex or 0
                yield Surname(match[group], Span(*match.span(group)))
            return
        for match in _CAPITALISED.finditer(sentence):
            goes_on = sentence[match.end() : match.end() + 2].removeprefix(" ")[:1].isupper()
            if not goes_on:
                yield Surname(match[0], Span(*match.span()))

    def _is_surname(self, name: str) -> bool:
        lower = name.lower()
        if guess_part(lower) == "function" or not may_name_a_person(lower) or is_title(lower):
            return False
        if not self._is_cased and (lexicon.is_plural(lower) or guess_part(lower) != "noun"):
            return False
        words_before = list(_words_before(self._text, name))
        # People take no article, and are not places to be in.
        like_a_thing = sum(word.lower() in ("the", "a", "in") for word in words_before)
        return like_a_thing * 4 < len(words_before) and _complete_a_name(words_before, name)


def names_in_full(text: str, surname: str) -> bool:
    """Whether a given name or an office stands before the surname anywhere in a text."""
    return _complete_a_name(_words_before(text, surname), surname)


def _complete_a_name(words_before: Iterable[str], surname: str) -> bool:
    for word in words_before:
        lower = word.lower()
        if not word or lower in _COURTESY or lower in _NO_GIVEN_NAME:
            continue
        if len(word) == 1 and word.isupper() and word not in "AI":
            return True
        if lower in _PARTICLES or is_title(lower):
            return True
        is_like_a_name = word[0].isupper() or surname.islower()
        is_open_class = guess_part(lower) in ("noun", "adjective") or lower.endswith("ly")
        if is_like_a_name and is_open_class and may_name_a_person(lower):
            return True
    return False


def _words_before(text: str, name: str) -> Iterator[str]:
    """For each use of a name, the word before it in its sentence, or an empty one."""
    start = text.find(name)
    while start >= 0:
        end = start + len(name)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            before = _WORD_BEFORE.match(text[max(start - _REACH, 0) : start][::-1])
            # A full stop ends a sentence, unless it follows an initial or a short title.
            is_apart = not before or (before[1] and len(before[2]) > 3) or "\n\n" in before[0]
            yield before[2][::-1] if before and not is_apart else ""
        start = text.find(name, end)

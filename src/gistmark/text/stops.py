"""Whether a full stop, or a mark like it, ends a sentence. Each is judged by the words around it.

A line feed ends a paragraph here, so no rule looks past one.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

STOPS = ".!?…‼‽⁇⁈⁉։؝؞؟۔܀܁܂߹।॥။።፧፨᙮᜵᜶។៕᠃᠉᥄᥅᭞᭟᰻᰼᱾᱿。꓿꘎꘏꛳꛷꡶꡷꣎꣏꤯꧈꧉꩝꩞꩟꫰꫱꯫﹒﹖﹗！．？｡"
BRACKETS = tuple(zip("([（「《", ")]）」》", strict=True))
ASIDE_REACH = 200
"""Brackets further than this from a stop no longer hold its sentence together."""

_INTERNATIONAL = "mr mrs ms mme mlle dr prof st vs cf e.g i.e"
_LOOK_BACK = 80
_QUOTE_REACH = 1000
_AFTER_STOP = re.compile(
    r"""
    (?P<closers> (?:
        ["'”’»«“›)\]」』）】]
        | (?: [ ]'' | [ ][”)\]] | [^\S\n]» | ``?(?=[ ]) ) (?![^\s,;:.])
    ){0,6}+ )
    (?P<note>
        \d{1,3} (?:[,–-]\d{1,3}){0,9} (?=[^\S\n])
        | (?: [ ]? \[ \d [\d,–\- ]{0,30} \] ){1,9}+ (?! [ ]?[a-z,;:.] )
    )?+
    (?P<gap> [^\S\n]*+ )
    (?P<openers> [^\w\n]{0,40}+ )
    (?P<word> \w{1,40} )
    """,
    re.VERBOSE,
)
# It is matched on reversed text. Marks are listed since `\w` leaves out Indic vowels.
_LAST_WORD = re.compile(r"[\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff]+(?:\.[^\W\d_]+)*")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z]{2}[a-z ])\. [A-Za-z]")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}")
_LIST_NUMBER = re.compile(
    r"(?:^|(\w*) ?[.:!?]\s)\W*(?:\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4}) ?$"
)
_OPENING_PHRASE = re.compile(r"(?:^|[.:!?]\W)\W*(\w+)(?: [\w:]+){1,2}(?:,? at [\d:]+)? [\w.]+$")
_AFTER_NUMBER = re.compile(r"\d ?[^\W\d][\w.]*$")
_LONE_QUOTE = re.compile(r" (''|'|\")(?= )")
# Apostrophes inside words are not quotation marks. Each branch starts with a fixed character,
# since only then are the characters between marks passed over quickly.
_QUOTE_MARKS = {
    mark: re.compile(rf"``|{mark}(?<![\w']{mark})(?!'|(?:s|d|m|ll|re|ve)\b)|{mark}(?![\w'])")
    for mark in ("''", "'", '"')
}
_LABEL = re.compile(r"[A-Z]{0,2}\d|[IVX]+$|[A-Z]$")
_ADDRESS = re.compile(r"[/@_=\\]|www\.|\.\w+[.(]\w")


class Punctuation:
    """How one language ends its sentences."""

    def __init__(self, language: str) -> None:
        known = _known_languages()
        listed = known.get(language, {})
        if "leading" not in listed:
            # Titles and the like cross borders. The language's own are sentencex's to know.
            listed = {"leading": _INTERNATIONAL, "numbered": known["en"]["numbered"], **listed}

        def words(kind: str) -> frozenset[str]:
            return frozenset(str(listed.get(kind, "")).split())

        self.language = language
        self.leading, self.numbered = words("leading"), words("numbered")
        self.inner, self._final = words("inner"), words("final")
        self._starters, self._followers = words("starters"), words("followers")
        self._units, self._fronting = words("units"), words("fronting")
        self._has_ordinals = bool(listed.get("ordinals"))
        self.abbreviations = self.leading | self.numbered | self.inner | self._final | self._units
        self._stop = re.compile(f"[{STOPS}{listed.get('stops', '')}]")
        self._run_on = re.compile(rf"\s?{self._stop.pattern}|\s*[,;:、，]")

    def sentence_ends(self, text: str) -> Iterator[int]:
        """Of all sentences but the last of each paragraph."""
        for stop in self._stop.finditer(text):
            if end := self.sentence_end(text, stop.start()):
                yield settle_lone_quote(text, stop.start(), end)

    def sentence_end(self, text: str, index: int) -> int | None:
        """Where the sentence ends, with its closing marks, if the stop at `index` ends one."""
        if self.language == "en" and self._is_plain(text, index):
            return None if _in_aside(text, index, index + 1) else index + 1
        after = _AFTER_STOP.match(text, index + 1)
        if not after:
            return None
        closers, note, gap, openers, following = after.groups()
        if openers and self._run_on.match(text, after.start("gap")):
            return None
        stop = text[index]
        if not stop.isascii() and stop != "…":
            is_decimal = stop == "．" and text[index - 1].isdigit() and following[0].isdigit()
            if is_decimal or _in_aside(text, index, after.end("closers")):
                return None
            return _end_without_gap(text, index, closers) if not gap else after.end("closers")

        before = text[max(index - _LOOK_BACK, 0) : index].rpartition("\n")[2]
        if not before.strip():
            return None
        word = self._last_word(before)
        if not gap:
            if not self._ends_without_gap(before, word, text, after):
                return None
            return _end_without_gap(text, index, closers)
        if note and not self._takes_note(word, note, following):
            return None
        if closers.startswith("]") and (before + stop).endswith(("[...", "[…")):
            return None
        if stop == "…" or (stop == "." and before.endswith((".", ". "))):
            ends = following[0].isupper() and (following, self.language) != ("I", "en")
        elif stop == ".":
            ends = self._full_stop_ends(before, word, text, after)
        else:
            is_quoted = bool(closers or openers) or before.endswith(" ")
            ends = word != "Yahoo" and not (is_quoted and _goes_on(before, following))
        if ends and not _in_aside(text, index, after.end("closers")):
            return after.start("gap")
        return None

    def _is_plain(self, text: str, index: int) -> bool:
        """A full stop between two ordinary words, as most are, needs none of the other rules."""
        if not _BETWEEN_WORDS.match(text, index):
            return False
        end = index - (text[index - 1] == " ")
        word = text[max(end - _LOOK_BACK, 0) : end].rpartition(" ")[2].lower()
        return word.isalpha() and word not in self.abbreviations and bool(word.strip("ivx"))

    def _last_word(self, before: str) -> str:
        last_word = _LAST_WORD.match(before.removesuffix(" ")[::-1])
        if not last_word:
            return ""
        word = last_word[0][::-1]
        # Tokenised text has a space before each stop, even in "et al .".
        is_known = word.lower() in self.abbreviations or word.isdigit() or "." in word
        if before.endswith(" ") and not is_known:
            return ""
        if len(word) == 1 and before[-2:-1] in ("'", "’", "°"):
            return ""
        if "." in word and not (_DOTTED.fullmatch(word) or word.lower() in self.abbreviations):
            return word.rpartition(".")[2]
        return word

    def _full_stop_ends(self, before: str, word: str, text: str, after: re.Match[str]) -> bool:
        closers, following = after["closers"], after["word"]
        lower = word.lower()
        goes_on = _goes_on(before, following)
        if closers and goes_on and not before.endswith(" "):
            return False
        if not word:
            return not before.endswith(("n°", "N°"))
        if lower in self.leading and not (closers or (len(word) == 1 and word.isupper())):
            return False
        if lower in self.numbered and (goes_on or _LABEL.match(following)):
            return False
        if self._is_list_number(before, word):
            return False
        is_initial = text.startswith(".", after.end()) and len(following) == 1
        if lower in self._final or (lower in self._units and _AFTER_NUMBER.search(before)):
            if not following[0].isupper() or following in self._followers or is_initial:
                return False
            return following in self._starters or not self._is_opening_phrase(before)
        if self._is_shortened(word) or lower in self.inner:
            # A small letter is a unit or a variable, as in "for 24 h. Cells were".
            is_symbol = len(word) == 1 and word.islower() and self.language == "en"
            if following[0].isupper() and (closers or (is_symbol and following.isalpha())):
                return not is_initial
            return following in self._starters and not is_initial
        if self.language == "en":
            return True
        if following[0].islower() and word.isdigit() and self._has_ordinals:
            return False
        if goes_on and len(word) <= 4:
            return False
        return bool(closers) or not self._library_runs_on(word, following)

    def _is_opening_phrase(self, before: str) -> bool:
        phrase = _OPENING_PHRASE.search(before)
        return phrase is not None and phrase[1] in self._fronting

    def _is_list_number(self, before: str, word: str) -> bool:
        """A number that opens its sentence, and not one that ends it, as in "see Fig. 2"."""
        if not (word[-1].isdigit() or len(word) == 1 or not word.strip("ivxIVX")):
            return False
        number = _LIST_NUMBER.search(before, max(len(before) - 24, 0))
        if not number:
            return False
        previous = (number[1] or "").lower()
        return len(previous) != 1 and previous not in self.abbreviations

    def _is_shortened(self, word: str) -> bool:
        """An initial, letters with stops between them, or a German ordinal."""
        if word.isdigit():
            return self._has_ordinals and bool(self._starters) and len(word) <= 3
        if len(word) == 1:
            return word.isupper() or (word.islower() and bool(self._starters))
        if self._has_ordinals and self._starters and not word.strip("IVX"):
            return True
        return "." in word

    def _library_runs_on(self, word: str, following: str) -> bool:
        """sentencex knows thousands of abbreviations in other languages, but does not list them."""
        from sentencex import segment

        probe = f"Text {word}. {following}".encode(errors="replace").decode()
        return len(segment(self.language, probe)) == 1

    def _takes_note(self, word: str, note: str, following: str) -> bool:
        """Whether this is a footnote's number, as in "on Monday.12 Nobody", and no decimal."""
        if note.endswith("]"):
            return word.lower() not in self.numbered or following[0].isupper()
        is_word = len(word) >= 4 and word.isalpha() and word[1:].islower()
        return is_word and following[0].isupper() and word.lower() not in self.numbered

    def _ends_without_gap(self, before: str, word: str, text: str, after: re.Match[str]) -> bool:
        """Scraped text loses the space, as in "on Monday.Engineers"."""
        following = after["word"]
        stop = text[after.start() - 1]
        if after["openers"].strip("\"'“‘«„¿¡") or before[-1] in ". ":
            return False
        if following[0].isalpha() and following[0].lower() == following[0].upper():
            return stop != "." or (len(word) > 3 and not following[0].isascii())
        if not (following.istitle() and following.isalpha()):
            return False
        if len(following) == 1 and not (
            following in self._starters and text.startswith((" ", "'", "’"), after.end())
        ):
            return False
        chunk = before.rpartition(" ")[2] + text[after.start() - 1 : after.end() + 2]
        if _ADDRESS.search(chunk):
            return False
        if stop != "." or not word:
            return True
        if word.isupper() and following not in self._starters:
            return False
        return self._full_stop_ends(before, word, text, after)


def _goes_on(before: str, following: str) -> bool:
    """Whether a small letter follows, in text that has capitals."""
    return following[0].islower() and not before.islower()


def settle_lone_quote(text: str, index: int, end: int) -> int:
    """A quotation mark with a space on each side closes the sentence, unless it opens the next."""
    lone = _LONE_QUOTE.match(text, index + 1)
    if not lone or end > lone.end():
        return end
    earlier = text[max(index - _QUOTE_REACH, 0) : index].rpartition("\n")[2]
    later = text[lone.end() : lone.end() + _QUOTE_REACH].partition("\n")[0]
    mark = _QUOTE_MARKS[lone[1]]
    is_open = len(mark.findall(earlier)) % 2 == 1
    next_mark = mark.search(later)
    opens = not is_open and next_mark is not None and next_mark[0] != "``"
    return index + 1 if opens else lone.end()


def _end_without_gap(text: str, index: int, closers: str) -> int:
    """With no space to tell, a quotation mark closes only a quotation that is open."""
    end = index + 1 + len(closers)
    mark = closers[-1:]
    if mark not in ('"', "'", "“", "«", "»"):
        return end
    recent = text[max(index - _QUOTE_REACH, 0) : end - 1].rpartition("\n")[2]
    if mark in "\"'":
        marks = list(re.finditer(rf"(?<!\w){mark}|{mark}(?!\w)", recent))
        is_open = bool(marks) and recent[marks[-1].end() :][:1].isalnum()
    else:
        opening = {"“": "„", "«": "»", "»": "«"}[mark]
        is_open = recent.count(opening) > recent.count(mark)
    return end if is_open else end - 1


def _in_aside(text: str, index: int, end: int) -> bool:
    """Whether brackets that opened shortly before the stop close shortly after `end`."""
    recent = text[max(index - ASIDE_REACH, 0) : index]
    if recent.isascii() and "(" not in recent and "[" not in recent:
        return False
    for opening, closing in BRACKETS:
        if opening in recent:
            start = text.rfind(opening, 0, index)
            close = text.find(closing, start, end + ASIDE_REACH)
            inside = text[start + 1 : close]
            if close >= end and "\n" not in inside and opening not in inside:
                return True
    return False


@cache
def _known_languages() -> dict[str, dict[str, object]]:
    file = Path(__file__).parents[1] / "data" / "sentences.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def punctuation(language: str) -> Punctuation:
    return Punctuation(language)

"""Tokenising as each ROUGE profile does it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Literal

import numpy as np

from gistmark.arrays import Bytes, Indices
from gistmark.text import nist_limits, porter, scanner
from gistmark.text.folding import fold, has_unspaced_script
from gistmark.text.plain_stops import mark_sentences
from gistmark.text.sentences import paragraph_lines, split_sentences
from gistmark.text.spacing import are_segmented, first_words
from gistmark.text.units import Budget
from gistmark.text.vocabulary import PADDING
from gistmark.text.word_lists import english_list

Profile = Literal["default", "nist", "google"]
Text = str | Sequence[str]
"""A string, or a list of sentences."""

_END = bytes([scanner.END])
_HALF_PAIR = re.compile("[\ud800-\udfff]")
# These two are the only characters beyond ASCII whose lower case has an ASCII letter.
_KELVIN, _DOTTED_I = "\u212a\u0130"
_NLTK_IRREGULAR = (
    "skies sky dying die lying lie tying tie news news innings inning inning inning outings outing "
    "outing outing cannings canning canning canning howe howe proceed proceed exceed exceed "
    "succeed succeed"
)


@dataclass(frozen=True, slots=True)
class Tokeniser:
    profile: Profile = "default"
    stem: bool = True
    stop_words: frozenset[str] = frozenset()
    limit: Budget | None = None
    language: str | None = None
    """The code of a language other than English, whose Snowball stemmer is then used."""
    segmented: bool | None = None
    """Whether spaces separate the words of Chinese and the like. By default the texts tell."""

    @property
    def settings(self) -> dict[str, object]:
        """For signatures."""
        listed = "\n".join(sorted(self.stop_words)).encode(errors="replace")
        stop = sha256(listed).hexdigest()[:8] if listed else False
        limit: dict[str, int] = {self.limit.measure: self.limit.limit} if self.limit else {}
        optional = {"language": self.language, "segmented": self.segmented}
        chosen = {name: value for name, value in optional.items() if value is not None}
        return {"profile": self.profile, "stem": self.stem, "stop": stop, **limit, **chosen}

    @property
    def cuts_bytes(self) -> bool:
        """Whether this is the `-b` of ROUGE-1.5.5, for which see `pack_for_lcs`."""
        return self.profile == "nist" and bool(self.limit and self.limit.measure == "characters")

    def in_sentences(self, texts: Sequence[Text]) -> Sequence[Text]:
        """Split texts now, so that packing them twice does not split them twice."""
        if self.profile != "default":
            return texts
        code = self.language or "en"
        return [split_sentences(text, code) if isinstance(text, str) else text for text in texts]

    @property
    def rules(self) -> scanner.Rules:
        if self.language:  # `pack` has dropped its stop words and stemmed the others.
            return _rules(self.profile, False, frozenset())
        return _rules(self.profile, self.stem, self.stop_words)

    def tokenise(self, data: bytes) -> scanner.Tokens:
        return scanner.tokenise(np.frombuffer(data, np.uint8), self.rules)

    def english_stems(self, words: Sequence[bytes]) -> list[bytes]:
        """What this profile makes of each word, which is in lower case and holds no zero."""
        letters, starts = _in_one_buffer(words)
        rules = _rules(self.profile, True, frozenset())
        stems, _ = scanner.stem_words(letters, starts, rules)
        return stems.tobytes().split(b"\0")[: len(words)]

    def pack(
        self,
        texts: Sequence[Text],
        sentences: bool = True,
        compared: Iterable[Sequence[int]] | None = None,
    ) -> bytes:
        """The bytes for `tokenise`. Finding sentences takes time, so it is done only if wanted.

        `compared` gives the indices of each group of texts that must be split into words alike.
        By default all are one group.
        """
        if self.profile == "default":
            if sentences and not (self.limit or self.language):
                return self._pack_in_english_sentences(texts, compared)
            if sentences or self.limit:
                texts = self.in_sentences(texts)
            return _joined(self._folded(_all_given_lines(texts), compared))
        lines = _all_given_lines(texts)
        if self.limit:
            lines = list(map(self._cut, lines))
        if self.profile == "google" and not all(map(str.isascii, lines)):
            lines = [line.replace(_KELVIN, "k").replace(_DOTTED_I, "i ") for line in lines]
        return _joined(lines)

    def _pack_in_english_sentences(
        self, texts: Sequence[Text], compared: Iterable[Sequence[int]] | None
    ) -> bytes:
        """The same tokens and sentences as after `in_sentences`, several times sooner."""
        are_split = np.array([not isinstance(text, str) for text in texts], np.bool_)
        lines = [
            paragraph_lines(text) if isinstance(text, str) else _given_lines(text) for text in texts
        ]
        marked = mark_sentences(lines, _joined(lines), are_split)
        folded = _folded_in_runs(marked)
        if folded is not None:
            return folded
        pieces = [piece.decode() for piece in marked.split(_END)[:-1]]
        return _joined(self._folded(pieces, compared, written=lines))

    def pack_pair(self, candidate: str, reference: str, sentences: bool) -> bytes:
        """As `pack`, and sooner where the texts need no change."""
        if self.profile != "default" and not self.limit:
            if candidate.isascii() and reference.isascii():
                return f"{candidate}\xff{reference}\xff".encode("latin-1")  # That byte is `END`.
            both = candidate + reference
            if _KELVIN not in both and _DOTTED_I not in both:
                return _joined([candidate, reference])
        return self.pack([candidate, reference], sentences)

    def pack_for_lcs(self, texts: Sequence[Text]) -> bytes:
        """The sentences in which ROUGE-1.5.5 seeks subsequences under a limit in bytes."""
        assert self.limit
        packed = []
        for text in texts:
            sentences = nist_limits.sentences_for_lcs(_byte_lines(text), self.limit.limit)
            packed += [b"\n".join(sentences), _END]
        return b"".join(packed)

    def _folded(
        self,
        texts: list[str],
        compared: Iterable[Sequence[int]] | None,
        written: Sequence[str] = (),
    ) -> list[str]:
        """`written` has the texts with their punctuation, if they have lost it."""
        segmented = bool(self.segmented)
        cut = [self._cut(text, segmented) for text in texts] if self.limit else texts
        folded = [text if text.isascii() else fold(text, segmented) for text in cut]
        if self.segmented is None and any(map(has_unspaced_script, folded)):
            for group in compared or [range(len(texts))]:
                is_in_doubt = any(has_unspaced_script(folded[index]) for index in group)
                if is_in_doubt and are_segmented((written or texts)[index] for index in group):
                    for index in group:
                        folded[index] = fold(self._cut(texts[index], True), True)
        return self._in_language(folded, self.language) if self.language else folded

    def _in_language(self, folded: list[str], code: str) -> list[str]:
        from gistmark.text.language import folded_words, language

        texts = [list(map(folded_words, text.split("\n"))) for text in folded]
        forms = list({word for text in texts for line in text for word in line})
        stems = language(code).stems(forms) if self.stem else forms
        token_of = {form: stem or form for form, stem in zip(forms, stems, strict=True)}
        token_of |= dict.fromkeys(_folded_stop_words(self.stop_words), "")
        return [
            "\n".join([" ".join(map(token_of.__getitem__, line)) for line in text])
            for text in texts
        ]

    def _cut(self, lines: str, segmented: bool = False) -> str:
        if not self.limit:
            return lines
        if self.profile == "nist":
            cut = nist_limits.first_bytes if self.cuts_bytes else nist_limits.first_words
            return b"\n".join(cut(_byte_lines(lines), self.limit.limit)).decode(errors="replace")
        kept, room = [], self.limit.limit
        for line in lines.split("\n"):
            if self.limit.measure == "words":
                # The google profile reads no script without spaces.
                start, length = first_words(line, room, segmented or self.profile == "google")
            else:
                start = line.strip()[:room]
                length = len(start)
            kept.append(start)
            room -= length
        return "\n".join(kept)


def _byte_lines(text: Text) -> list[bytes]:
    return _given_lines(text).encode(errors="replace").split(b"\n")


def _given_lines(text: Text) -> str:
    if isinstance(text, str):
        return text
    lines = "\n".join(text)
    if lines.count("\n") < len(text):
        return lines
    return "\n".join([sentence.replace("\n", " ") for sentence in text])


def _folded_in_runs(packed: bytes) -> bytes | None:
    """Fold just the bytes beyond ASCII, if they are few and their scripts have spaces."""
    if packed.isascii():
        return packed
    data = np.frombuffer(packed, np.uint8)
    beyond = np.flatnonzero(data.view(np.int8) < -1)  # `END` is -1.
    if len(beyond) > len(data) // 16:
        return None
    starts = beyond[np.diff(beyond, prepend=-2) > 1]
    ends = beyond[np.diff(beyond, append=len(data) + 1) > 1] + 1
    pieces, done = [], 0
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        run = _folded_run(packed[start:end])
        if run is None:
            return None
        pieces += [packed[done:start], run]
        done = end
    return b"".join([*pieces, packed[done:]])


@lru_cache(maxsize=4096)
def _folded_run(run: bytes) -> bytes | None:
    folded = fold(run.decode())
    return None if has_unspaced_script(folded) else folded.encode()


def _all_given_lines(texts: Sequence[Text]) -> list[str]:
    return [text if isinstance(text, str) else _given_lines(text) for text in texts]


def _joined(texts: list[str]) -> bytes:
    try:
        return _END.join([*map(str.encode, texts), b""])
    except UnicodeEncodeError:
        return _joined([_HALF_PAIR.sub("\ufffd", text) for text in texts])


@lru_cache(maxsize=16)
def _folded_stop_words(stop_words: frozenset[str]) -> list[str]:
    return sorted({fold(word, segmented=True).lower().strip() for word in stop_words} - {""})


def _in_one_buffer(words: Sequence[bytes]) -> tuple[Bytes, Indices]:
    """The words, each after a zero, and where each starts."""
    letters = np.frombuffer(b"\0".join([b"", *words]) + bytes(PADDING), np.uint8)
    starts = np.flatnonzero(letters == 0)[: len(words)] + 1
    return letters.copy(), starts.astype(np.uint32)


@lru_cache(maxsize=16)
def _rules(profile: Profile, stem: bool, stop_words: frozenset[str]) -> scanner.Rules:
    pairs: Sequence[str] = ()  # Each irregular form, followed by its lemma.
    dialect = 0
    if stem and profile == "google":
        pairs, dialect = _NLTK_IRREGULAR.split(), porter.NLTK
    elif stem:
        pairs, dialect = english_list("wordnet-exceptions"), porter.NIST
    words = [*pairs, *_folded_stop_words(stop_words)]
    letters, starts = _in_one_buffer([word.encode() for word in words])
    pair_starts, stop_starts = starts[: len(pairs)], starts[len(pairs) :]
    forms = pair_starts[::2].copy()
    lemmas = np.insert(pair_starts[1::2], 0, 0)  # Words are numbered from 1.
    any_script = profile == "default"
    return scanner.make_rules(any_script, dialect, letters, stop_starts, forms, lemmas)

"""Stop words and stemming for a document's language, which is guessed if the source names none."""

from __future__ import annotations

import re
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from unicodedata import normalize

import Stemmer
import stop_words

from gistmark.errors import InputError
from gistmark.text.document import Document, Span
from gistmark.text.folding import fold
from gistmark.text.word_lists import english_list

_WORD = re.compile(r"[0-9a-z\x80-\ud7ff\ue000-\U0010ffff]+")
_CHUNK = re.compile(r"\S+")
_ASCII_WORD = re.compile(r"[0-9A-Za-z]+")
_ASCII_FOLDING = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256)).lower()
_MOST_STEMS_KEPT = 2**16
_SAMPLE = 5000
_GLIMPSES, _GLIMPSE = 5, 120
# English stop words hardly reach this share unless most of the glimpses are in English.
_PLAINLY_ENGLISH = 0.4
# A guess must explain this share of the words, and twice as many as English does.
_LEAST_SHARE = 0.15


def words_of(text: str) -> list[str]:
    """The words, folded as ROUGE's default profile folds them."""
    folded = fold(text)
    if folded.isascii():
        return folded.encode().translate(_ASCII_FOLDING).decode().split()
    return folded_words(folded)


def folded_words(folded: str) -> list[str]:
    return _WORD.findall(folded.lower())


def word_spans(text: str, within: Span | None = None) -> list[Span]:
    """Where each of `words_of` a text, or a stretch of it, stands as it is written."""
    within = within or Span(0, len(text))
    if within.of(text).isascii():
        return [Span(*word.span()) for word in _ASCII_WORD.finditer(text, *within)]
    spans: list[Span] = []
    for chunk in _CHUNK.finditer(text, *within):
        if chunk[0].isascii():
            spans += [Span(*word.span()) for word in _ASCII_WORD.finditer(text, *chunk.span())]
            continue
        # Folding can drop, split and join characters, so watch the words grow.
        start, seen = chunk.start(), list[str]()
        for offset in range(*chunk.span()):
            words = words_of(text[start : offset + 1])
            if len(words) > len(seen):
                spans += [Span(offset, offset + 1)] * (len(words) - len(seen))
                start, words = offset, words_of(text[offset])
            elif words != seen:
                spans[-1] = Span(spans[-1].start, offset + 1)
            seen = words
    return spans


def written_words(text: str) -> list[str]:
    """Each of `words_of` a text, as it is written."""
    if text.isascii():
        return _ASCII_WORD.findall(text)
    words = []
    for chunk in text.split():
        if chunk.isascii():
            words += _ASCII_WORD.findall(chunk)
        else:
            words += [span.of(chunk) for span in word_spans(chunk)]
    return words


class Language:
    def __init__(self, code: str) -> None:
        self.code, self._lock = code, threading.Lock()
        self.stop_words = _stop_words(code)
        try:
            self._stemmer = Stemmer.Stemmer({"nb": "no", "nn": "no"}.get(code, code), 0)
        except KeyError:
            self._stemmer = None
        self._stem = lru_cache(_MOST_STEMS_KEPT)(self._stem_anew)

    @property
    def has_stemmer(self) -> bool:
        return self._stemmer is not None

    def stems(self, words: Sequence[str]) -> list[str]:
        """Of folded words. A language with no stemmer keeps them whole."""
        return list(map(self._stem, words))

    def _stem_anew(self, word: str) -> str:
        composed = word if word.isascii() else normalize("NFC", word)
        if self._stemmer is None:
            return composed
        with self._lock:
            return str(self._stemmer.stemWord(composed))


def listed_stop_words(code: str) -> list[str]:
    """As they are written; none for a language that has no list."""
    code = {"no": "nb", "nn": "nb"}.get(code, code)
    listed: Sequence[str] = ()
    if code == "en":
        listed = english_list("smart-stop-words")
    elif code in stop_words.LANGUAGE_MAPPING:
        listed = stop_words.get_stop_words(code)
    return [word for word in listed if " " not in word.strip()]


@cache
def _stop_words(code: str) -> frozenset[str]:
    return frozenset(words_of(" ".join(listed_stop_words(code))))


@cache
def language(code: str) -> Language:
    """By a code such as `de` or `pt-BR`."""
    parts = re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*", code.lower())
    if not parts:
        raise InputError(f"a language is a code such as en or de, not {code!r}")
    return Language(parts[1])


def language_of(documents: Sequence[Document]) -> Language:
    named = [document.language for document in documents if document.language]
    if named:
        return language(Counter(named).most_common(1)[0][0])
    sentences = [
        document.text[start:end]
        for document in documents[:5]
        for start, end in document.sentences[:40]
    ]
    return guessed_language(" ".join(sentences))


def guessed_language(text: str) -> Language:
    """By its stop words. It is English unless another language fits far better."""
    sample = text[:_SAMPLE]
    # A few glimpses are enough for most text, which is plainly English.
    starts = range(0, len(sample), max(len(sample) // _GLIMPSES, _GLIMPSE))
    glimpses = " ".join([sample[start : start + _GLIMPSE] for start in starts])
    if _stop_word_share(Counter(words_of(glimpses)), "en") >= _PLAINLY_ENGLISH:
        return language("en")
    counts = Counter(words_of(sample))
    english = _stop_word_share(counts, "en")
    if english >= 2 * _LEAST_SHARE:
        return language("en")
    shares = {code: _stop_word_share(counts, code) for code in stop_words.LANGUAGE_MAPPING}
    best = max(shares, key=shares.__getitem__)
    return language(best if shares[best] >= max(_LEAST_SHARE, 2 * english) else "en")


def _stop_word_share(counts: Counter[str], code: str) -> float:
    listed = _stop_words(code).intersection(counts)
    # Single letters are stop words in too many lists to tell languages apart.
    telling = [word for word in listed if len(word) > 1 or word > "\x7f"]
    if len(telling) < 2:  # One word may be chance.
        return 0.0
    return sum(map(counts.__getitem__, telling)) / counts.total()


def is_masked(texts: Iterable[str]) -> bool:
    """Whether the text has almost no distinct words, as when every letter was replaced by x.

    A system that repeats one phrase uses too many letters to count as masked, and a made-up
    vocabulary such as w1, w2 has too many words.
    """
    sample = " ".join(islice(texts, 200))[:_SAMPLE].casefold()
    # Nearly every text shows four letters in its first words.
    for start in (sample[:40], sample):
        if sum(map(str.isalpha, set(start))) >= 4:
            return False
    if sum(map(str.isalpha, sample)) <= 100:
        return False
    # Runs of one letter are one word, whatever their length.
    shapes = Counter(words_of(re.sub(r"(\w)\1+", r"\1", sample)))
    commonest = sum(count for _, count in shapes.most_common(3))
    return commonest > 0.9 * shapes.total()

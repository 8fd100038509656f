"""A compiled pass that settles the plain full stops of English, which are most of them.

It holds no rule of its own: it says what `stops` would say, and leaves it any stop in doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from gistmark.arrays import Bytes, Flags, Ints
from gistmark.jit import kernel, lean
from gistmark.text.folding import fold
from gistmark.text.scanner import END
from gistmark.text.stops import ASIDE_REACH, BRACKETS, STOPS, punctuation

# What a character is. Those from _STOP on need more than a glance.
_OTHER, _SMALL, _CAPITAL, _DIGIT, _QUOTE, _STOP, _BREAK, _BLANK, _WIDE, _OPEN, _CLOSE = range(11)
_LINE_FEED, _SPACE, _COMMA, _FULL_STOP, _BACKTICK, _ROUND_BRACKET, _PERCENT, _UNDERSCORE = (
    b"\n ,.`(%_"
)
_I, _O = b"Io"
_NO, _YES, _IN_DOUBT = range(3)
_UNSURE, _LEADING, _INNER, _NUMBERED = range(4)
_SHARED_SLOT = -1
_KEY_LETTERS = 7
_SLOTS = 65_521
_MARGIN_SIZE = 4
_MARGIN = bytes([END]) * _MARGIN_SIZE
"""Around the texts, so that no look at a stop's neighbours goes outside."""


def mark_sentences(texts: Sequence[str], packed: bytes, are_split: Flags) -> bytes:
    """Put a line feed between sentences, and a space for common punctuation beyond ASCII.

    `packed` has each of the texts in UTF-8, followed by `END`. They have a paragraph on each line
    or, where they `are_split`, a sentence.
    """
    data = np.frombuffer(b"".join([_MARGIN, packed, _MARGIN]), np.uint8)
    marked = data.copy()
    doubtful = np.empty((len(packed) // 64 + 1, 3), np.int64)
    count = _mark_plain_stops(data, are_split, *_tables(), marked, doubtful)
    if count > len(doubtful):
        doubtful = np.empty((count, 3), np.int64)
        _mark_plain_stops(data, are_split, *_tables(), marked, doubtful)
    sentence_end = punctuation("en").sentence_end
    for number, index, offset in doubtful[:count].tolist():
        text = texts[number]
        if end := sentence_end(text, index):
            marked[offset + _bytes_to_cut(text, index, end)] = _LINE_FEED
    return marked[_MARGIN_SIZE:-_MARGIN_SIZE].tobytes()


def _bytes_to_cut(text: str, stop: int, end: int) -> int:
    """The line feed replaces the stop or, if the number of a note follows, the mark after that."""
    ending = text[stop:end].removesuffix("]")
    return len(ending.encode()) if ending[-1].isdigit() else 0


@cache
def _tables() -> tuple[Bytes, Ints]:
    """The kind of each character, and a table of the words after which a stop may end nothing.

    A slot there holds a word's key, and in the two lowest bits what sort of abbreviation it is.
    """
    kinds = np.full(0x10000, _OTHER, np.uint8)
    punctuation_marks = map(chr, [*range(0x80, 0xC0), *range(0x2000, 0x20C0), 0x1680, 0x3000])
    letters = "abcdefghijklmnopqrstuvwxyz"
    for kind, characters in (
        (_BLANK, [mark for mark in punctuation_marks if fold(mark) == " "]),
        (_SMALL, letters),
        (_CAPITAL, letters.upper()),
        (_DIGIT, "0123456789"),
        (_QUOTE, "\"'"),
        (_STOP, STOPS),
        (_BREAK, "\n"),
        (_OPEN, [opening for opening, _ in BRACKETS]),
        (_CLOSE, [closing for _, closing in BRACKETS if closing.isascii()]),
    ):
        kinds[list(map(ord, characters))] = kind
    byte_kinds = np.concatenate([kinds[:0x80], np.full(0x80, _WIDE, np.uint8)])
    byte_kinds[END] = _BREAK

    numerals = ["".join(signs) for size in (2, 3, 4) for signs in product("ivx", repeat=size)]
    suspects = np.zeros(_SLOTS, np.int64)
    english = punctuation("en")
    sorts = {_LEADING: english.leading, _INNER: english.inner, _NUMBERED: english.numbered}
    for word in [*english.abbreviations, *numerals]:
        key = int.from_bytes(word.encode()[-_KEY_LETTERS:])
        sort = next((sort for sort, words in sorts.items() if word in words), _UNSURE)
        suspects[key % _SLOTS] = _SHARED_SLOT if suspects[key % _SLOTS] else key << 2 | sort
    return np.concatenate([byte_kinds, kinds]), suspects


@lean
def _past_quotes(data: Bytes, offset: int, kinds: Bytes, spaces: bool) -> int:
    """Go past a few closing quotation marks or, with `spaces`, any spaces, quotes and brackets."""
    for _ in range(6 if spaces else 2):
        byte = data[offset]
        is_curly = byte == 0xE2 and data[offset + 1] == 0x80 and 0x98 <= data[offset + 2] <= 0x9D
        if is_curly and (spaces or data[offset + 2] & 3 == 1):
            offset += 3
        elif kinds[byte] == _QUOTE or (spaces and byte in (_SPACE, _BACKTICK, _ROUND_BRACKET)):
            offset += 1
        else:
            break
    return offset


@lean
def _verdict(data: Bytes, stop: int, kinds: Bytes, suspects: Ints) -> int:
    """Whether the stop at this offset ends a sentence."""
    after = kinds[data[stop + 1]]
    if after == _SMALL or after == kinds[data[stop - 1]] == _DIGIT:
        return _NO
    gap = _past_quotes(data, stop + 1, kinds, False)
    next_word = _past_quotes(data, gap, kinds, True)
    following = kinds[data[next_word]]
    next_mark = data[gap + (data[gap] == _SPACE)]
    if following == _BREAK or next_mark == _COMMA or kinds[next_mark] == _STOP:
        return _NO
    is_spaced, is_bare = data[stop - 1] == _SPACE, next_word == stop + 2
    if data[gap] != _SPACE or not _SMALL <= following <= _DIGIT:
        return _IN_DOUBT
    if following == _SMALL and not (is_spaced or is_bare):
        return _IN_DOUBT

    last = stop - 1 - is_spaced
    if data[stop] != _FULL_STOP:  # A question or exclamation mark, which the name Yahoo! has too.
        has_word = _SMALL <= kinds[data[last]] <= _STOP and data[last] != _O
        return _YES if has_word and not (following == _SMALL and is_spaced) else _IN_DOUBT
    if data[last] == _FULL_STOP:  # An ellipsis, after which the word "I" tells nothing.
        return _NO if following != _CAPITAL else _YES if data[next_word] != _I else _IN_DOUBT
    if kinds[data[last]] in (_QUOTE, _CLOSE) or data[last] == _PERCENT:
        return _YES
    size = key = dots = 0
    while _SMALL <= kinds[data[last - size]] <= _DIGIT or data[last - size] == _FULL_STOP:
        dots += data[last - size] == _FULL_STOP
        key |= (data[last - size] | 32) << 8 * size if size < _KEY_LETTERS else 0
        size += 1
    before_word = last - size
    if size and not dots and size < 4 and kinds[data[last]] == _DIGIT:
        # After a word, a short number cannot be that of an item in a list.
        follows_word = data[before_word] == _SPACE and kinds[data[before_word - 1]] == _SMALL
        return _YES if follows_word else _IN_DOUBT
    if (
        size == 1
        and kinds[data[last]] == _CAPITAL
        and not is_spaced
        and data[before_word] == _SPACE
        and following == _SMALL
    ):
        return _NO  # As in "E. coli".
    if size < 2 or kinds[data[before_word]] == _WIDE or data[before_word] == _UNDERSCORE:
        return _IN_DOUBT
    listed = suspects[key % _SLOTS]
    if listed == _SHARED_SLOT:
        return _IN_DOUBT
    if listed >> 2 != key:
        return _IN_DOUBT if dots else _YES
    sort = listed & 3
    if sort == _INNER:
        return _NO if following != _CAPITAL else _IN_DOUBT
    runs_on = sort == _LEADING or (sort == _NUMBERED and following == _DIGIT)
    return _NO if runs_on and is_bare else _IN_DOUBT


@kernel
def _mark_plain_stops(
    data: Bytes, are_split: Flags, kinds: Bytes, suspects: Ints, marked: Bytes, doubtful: Ints
) -> int:
    """Give the number of stops in doubt. Each gets a row, if there is room: text, index and offset.

    `kinds` has the kind of each byte, and after that of each code point.
    """
    count = text = open_brackets = opened = 0
    # `origin` is the offset of the text, plus the bytes so far that start no character.
    offset = origin = _MARGIN_SIZE
    while True:
        while kinds[data[np.uint64(offset)]] < _STOP:
            offset += 1
        if text == len(are_split):
            return count
        byte, size = data[offset], 1
        kind = kinds[byte]
        if kind == _WIDE:
            size = 2 + (byte >= 0xE0) + (byte >= 0xF0)
            point = byte & (0x7F >> size)
            for index in range(1, size):
                point = point << 6 | data[offset + index] & 0x3F
            kind = kinds[0x100 + point] if size < 4 else kinds[0]
            for index in range(size if kind != _OTHER else 0):
                marked[offset + index] = _SPACE

        if kind == _STOP and not are_split[text]:
            verdict = _verdict(data, offset, kinds, suspects) if size == 1 else _IN_DOUBT
            if verdict == _YES and not (open_brackets and offset - origin - opened <= ASIDE_REACH):
                marked[offset] = _LINE_FEED
            elif verdict != _NO:
                row = min(count, len(doubtful) - 1)
                doubtful[row, 0], doubtful[row, 1], doubtful[row, 2] = text, offset - origin, offset
                count += 1
        elif kind == _OPEN:
            opened = offset - origin
            open_brackets |= 1 << (byte >> 5)  # "(" and ")" share this bit, as do "[" and "]".
        elif kind == _CLOSE:
            open_brackets &= ~(1 << (byte >> 5))
        elif kind == _BREAK:
            open_brackets = 0
        offset += size
        origin += size - 1
        if byte == END:
            text, origin = text + 1, offset

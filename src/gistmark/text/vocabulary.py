"""A compiled hash table that gives each distinct word a number.

Words lie in a buffer, each ended by a zero, with `PADDING` spare bytes after the last.
"""

import numpy as np

from gistmark.arrays import Bits, Bytes, Indices
from gistmark.bits import eight_bytes, equal_among_16, trailing_zeros
from gistmark.jit import helper, inlined, lean, lean_inlined, new, record, signed, unsigned

PADDING = 128
SPREAD = np.uint64(0x9E3779B97F4A7C15)
_LOW = np.array([(1 << 8 * min(size, 8)) - 1 for size in range(17)], np.uint64)
_HIGH = np.array([(1 << 8 * max(size - 8, 0)) - 1 for size in range(17)], np.uint64)


@record
class Vocabulary:
    letters: Bytes
    slots: Indices
    """Word numbers, which start at 1; 0 is a free slot."""
    keys: Bits
    """Per word, its first 16 bytes in two numbers."""
    firsts: Indices
    """Per word, where in `letters` it was first seen."""
    size: int
    """One more than the highest number."""


@lean_inlined
def word_size(letters: Bytes, start: int) -> int:
    end = start
    while not equal_among_16(letters, end, 0):
        end += 16
    return end - start + signed(trailing_zeros(equal_among_16(letters, end, 0)))


@lean_inlined
def word_key(letters: Bytes, start: int) -> tuple[int, int, int]:
    """The word's size, up to 16, and that many of its bytes in two numbers."""
    size = unsigned(trailing_zeros(equal_among_16(letters, start, 0) | unsigned(1 << 16)))
    low = eight_bytes(letters, start) & _LOW[size]
    high = eight_bytes(letters, start + 8) & _HIGH[size]
    return size, low, high


@lean
def _long_hash(letters: Bytes, start: int) -> int:
    mixed = unsigned(0)
    for place in range(start + 16, start + word_size(letters, start)):
        mixed = (mixed + letters[place]) * SPREAD
    return mixed


@lean
def _same_word(left: Bytes, left_start: int, right: Bytes, right_start: int) -> bool:
    place = 0
    while left[left_start + place] and left[left_start + place] == right[right_start + place]:
        place += 1
    return bool(left[left_start + place] == right[right_start + place])


@lean_inlined
def _probe(
    known: Bytes, slots: Indices, keys: Bits, firsts: Indices, letters: Bytes, start: int
) -> tuple[int, int, int]:
    """The slot that holds the word at `letters[start]` or is free for it, and the word's key."""
    size, low, high = word_key(letters, start)
    mixed = (low ^ (high * SPREAD)) * SPREAD
    if size == 16:
        mixed ^= _long_hash(letters, start)
    last = unsigned(len(slots) - 1)
    slot = unsigned((mixed ^ (mixed >> unsigned(32))) * SPREAD >> unsigned(32)) & last
    while True:
        word = unsigned(slots[slot])
        if (
            (keys[word + word] ^ low) | (keys[word + word + unsigned(1)] ^ high) == 0
            and (size < 16 or _same_word(known, signed(firsts[word]), letters, start))
        ) or word == 0:
            return slot, low, high
        slot = (slot + unsigned(1)) & last


@lean
def _fill(
    letters: Bytes, slots: Indices, keys: Bits, firsts: Indices, size: int, words: Indices
) -> tuple[int, int]:
    """Turn starts into numbers until the table is full; give its size and how many were done."""
    for place in range(len(words)):
        start = signed(words[place])
        slot, low, high = _probe(letters, slots, keys, firsts, letters, start)
        if not slots[slot]:
            if size == len(firsts):
                return size, place
            slots[slot], firsts[size], keys[2 * size], keys[2 * size + 1] = size, start, low, high
            size += 1
        words[place] = slots[slot]
    return size, len(words)


@helper
def number_words(letters: Bytes, words: Indices) -> Vocabulary:
    """Replace each word's start by its number."""
    room = 16
    while room < min(len(words) + 1, 8192):
        room *= 2
    done, earlier = 0, words[:0]
    while True:
        slots, keys = np.zeros(4 * room, np.uint32), np.zeros(2 * room, np.uint64)
        firsts = np.zeros(room, np.uint32)
        size, _ = _fill(letters, slots, keys, firsts, 1, earlier)
        size, more = _fill(letters, slots, keys, firsts, size, words[done:])
        done += more
        if done == len(words):
            break
        room, earlier = 4 * room, firsts[1:]
    table = new(Vocabulary)
    table.letters, table.slots, table.keys, table.firsts = letters, slots, keys, firsts
    table.size = size
    return table


@lean
def look_up(
    known: Bytes, slots: Indices, keys: Bits, firsts: Indices, letters: Bytes, start: int
) -> int:
    """The number that the word at `letters[start]` has in a table of these arrays, or 0."""
    slot, _, _ = _probe(known, slots, keys, firsts, letters, start)
    return signed(slots[slot])


@inlined
def arrays_of(table: Vocabulary) -> tuple[Bytes, Indices, Bits, Indices]:
    """For `look_up`. Taking them out of the table is too slow to do for each word."""
    return table.letters, table.slots, table.keys, table.firsts

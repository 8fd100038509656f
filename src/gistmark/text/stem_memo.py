"""Stems that were worked out in earlier calls. Short texts keep using the same words.

An entry has 16 bytes for a word and 16 for its stem, each ended by a zero. A word has only one
entry where it may be, and takes it over from any other.
"""

from gistmark.arrays import Bytes
from gistmark.bits import copy_16_bytes
from gistmark.jit import lean_inlined, signed, unsigned
from gistmark.text.vocabulary import SPREAD, word_key, word_size

ENTRY_SIZE = 32
MEMO_SIZE = ENTRY_SIZE * 2**15
_STEM = 16


@lean_inlined
def entry_for(memo: Bytes, letters: Bytes, start: int) -> tuple[int, bool]:
    """Where the entry for the word at `letters[start]` is, and whether it holds that word."""
    _, low, high = word_key(letters, start)
    mixed = (low ^ (high * SPREAD)) * SPREAD
    entry = signed(mixed >> unsigned(40)) & (len(memo) - ENTRY_SIZE)
    _, held_low, held_high = word_key(memo, entry)
    return entry, (low ^ held_low) | (high ^ held_high) == 0


@lean_inlined
def recall(memo: Bytes, entry: int, stems: Bytes, offset: int) -> int:
    """Write the entry's stem at `stems[offset]`, and give its size."""
    copy_16_bytes(memo, entry + _STEM, stems, offset)
    return word_size(memo, entry + _STEM)


@lean_inlined
def remember(
    memo: Bytes, entry: int, letters: Bytes, start: int, stems: Bytes, offset: int
) -> None:
    if word_size(letters, start) < 16 and word_size(stems, offset) < 16:
        copy_16_bytes(letters, start, memo, entry)
        copy_16_bytes(stems, offset, memo, entry + _STEM)

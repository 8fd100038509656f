"""The compiled tokeniser: from the bytes of many texts to token numbers, 64 bytes at a time.

Each text ends with the byte `END`, which UTF-8 never uses, and a line feed ends a sentence.
"""

import numpy as np

from gistmark.arrays import Bytes, Indices, Ints
from gistmark.bits import equal_among_64, exchange, ones, trailing_zeros
from gistmark.jit import helper, kernel, lean, new, record, signed, unsigned
from gistmark.text.porter import stem
from gistmark.text.stem_memo import ENTRY_SIZE, MEMO_SIZE, entry_for, recall, remember
from gistmark.text.vocabulary import (
    PADDING,
    Vocabulary,
    arrays_of,
    look_up,
    number_words,
    word_size,
)

END = 0xFF
LEMMA_ROOM = 32
"""Every lemma is shorter."""
_LINE_FEED = 10
_FEW_TOKENS = 300
"""Among fewer, too few words recur to pay for finding the distinct ones before stemming."""


@record
class Rules:
    """What counts as a token, and which tokens count as one."""

    any_script: bool
    dialect: int
    """Of Porter's stemmer, or 0 for none."""
    stop_words: Vocabulary
    irregular: Vocabulary
    lemmas: Indices
    """Per irregular word, where its lemma starts in `irregular.letters`."""
    memo: Bytes
    memo_in_use: Bytes
    """Its one byte is 1 while some thread has the memo."""


@record
class Tokens:
    ids: Indices
    sentence_starts: Ints
    """In `ids`, with the end last."""
    text_starts: Ints
    """In `sentence_starts`, with the end last."""
    text_bytes: Ints
    """Where each text starts in the input, with the end last."""
    kinds: int
    """Ids are above 0 and below this."""


@lean
def _fold(data: Bytes, any_script: bool, letters: Bytes, marks: Bytes) -> None:
    """Lower the case of word bytes and zero the others."""
    for place in range(len(data)):
        byte = data[place]
        lower = np.uint8(byte | 32)
        is_letter = np.uint8(lower - 97) < 26
        kept = (np.uint8(byte - 48) < 10) | (any_script & (np.uint8(byte - 128) < END - 128))
        letters[place] = lower if is_letter else byte if kept else np.uint8(0)
    for place in range(len(data), len(letters)):
        letters[place] = 0
    # The last block is copied, so that no read goes past the input.
    for place in range(len(data) % 64):
        marks[place] = data[len(data) - len(data) % 64 + place]


@lean
def _masks(data: Bytes, last_block: Bytes, letters: Bytes, block: int) -> tuple[int, int, int]:
    """Bits for the bytes of a block that start a word, end a sentence, and end a text."""
    inside = ~equal_among_64(letters, block, 0)
    before = unsigned(block > 0 and letters[block - 1] != 0)
    if block + 64 <= len(data):
        ends, feeds = equal_among_64(data, block, END), equal_among_64(data, block, _LINE_FEED)
    else:
        ends, feeds = equal_among_64(last_block, 0, END), equal_among_64(last_block, 0, _LINE_FEED)
    return inside & ~(inside << unsigned(1) | before), feeds | ends, ends


@helper
def _scan(data: Bytes, any_script: bool) -> tuple[Bytes, Tokens]:
    """The folded bytes, and tokens whose ids are still their starts there."""
    letters, last_block = np.empty(len(data) + PADDING, np.uint8), np.zeros(64, np.uint8)
    _fold(data, any_script, letters, last_block)
    word = sentence = text = 0
    for block in range(0, len(data), 64):
        starts, breaks, ends = _masks(data, last_block, letters, block)
        word, sentence, text = word + ones(starts), sentence + ones(breaks), text + ones(ends)
    ids, sentence_starts = np.empty(word + 16, np.uint32), np.zeros(sentence + 1, np.int64)
    text_starts, text_bytes = np.zeros(text + 1, np.int64), np.zeros(text + 1, np.int64)
    word = sentence = text = 0
    for block in range(0, len(data), 64):
        starts, breaks, ends = _masks(data, last_block, letters, block)
        while breaks:
            below = (breaks - unsigned(1)) & ~breaks
            sentence += 1
            sentence_starts[sentence] = word + ones(starts & below)
            if ends & (below + unsigned(1)):
                text += 1
                text_starts[text], text_bytes[text] = sentence, block + ones(below) + 1
            breaks &= breaks - unsigned(1)
        # Writing 16 at a time, wanted or not, is faster than a loop whose length is a surprise.
        place, word = word, word + ones(starts)
        while starts:
            for step in range(16):
                ids[unsigned(place + step)] = block + trailing_zeros(starts)
                starts &= starts - unsigned(1)
            place += 16
    tokens = new(Tokens)
    tokens.ids, tokens.sentence_starts = ids[:word], sentence_starts
    tokens.text_starts, tokens.text_bytes = text_starts, text_bytes
    return letters, tokens


@lean
def _copy_word(source: Bytes, start: int, target: Bytes, place: int) -> tuple[int, bool]:
    size, high_bits = word_size(source, start), 0
    for offset in range(size):
        target[place + offset] = source[start + offset]
        high_bits |= source[start + offset]
    return size, high_bits < 128


@lean
def _write_stem(letters: Bytes, start: int, dialect: int, stems: Bytes, offset: int) -> int:
    """Of the word at `letters[start]`. Gives the stem's size."""
    size, ascii_only = _copy_word(letters, start, stems, offset)
    if size > 3 and ascii_only and dialect:
        size = stem(stems[offset:], size, dialect)
    stems[offset + size] = 0
    return size


@helper
def _write_stems(letters: Bytes, starts: Indices, rules: Rules) -> tuple[Bytes, Indices]:
    """A buffer of the words' stems, and where each starts. Words are numbered from 1."""
    stems = np.empty(len(letters) + LEMMA_ROOM * len(starts) + PADDING, np.uint8)
    stem_starts = np.zeros(len(starts) + 1, np.uint32)
    has_memo = exchange(rules.memo_in_use, 1) == 0
    memo = rules.memo if has_memo else np.zeros(ENTRY_SIZE, np.uint8)
    forms, slots, keys, firsts = arrays_of(rules.irregular)
    lemmas, dialect = rules.lemmas, rules.dialect
    offset = 0
    for word in range(len(starts)):
        start = signed(starts[word])
        entry, is_known = entry_for(memo, letters, start)
        if is_known:
            size = recall(memo, entry, stems, offset)
        else:
            irregular = 0
            if word_size(letters, start) > 3:
                irregular = look_up(forms, slots, keys, firsts, letters, start)
            if irregular:
                size = _write_stem(forms, signed(lemmas[irregular]), 0, stems, offset)
            else:
                size = _write_stem(letters, start, dialect, stems, offset)
            remember(memo, entry, letters, start, stems, offset)
        stem_starts[word + 1] = offset
        offset += size + 1
    if has_memo:
        exchange(rules.memo_in_use, 0)
    return stems, stem_starts


@helper
def _stems(letters: Bytes, starts: Indices, rules: Rules) -> tuple[Indices, int]:
    """Per word, the number of its stem; and one more than the highest."""
    stems, numbers = _write_stems(letters, starts, rules)
    return numbers, number_words(stems, numbers[1:]).size


@kernel
def stem_words(letters: Bytes, starts: Indices, rules: Rules) -> tuple[Bytes, Indices]:
    return _write_stems(letters, starts, rules)


@helper
def _drop_zeros(tokens: Tokens) -> None:
    ids, starts = tokens.ids, tokens.sentence_starts
    kept = first = 0
    for sentence in range(1, len(starts)):
        for place in range(first, starts[sentence]):
            ids[kept] = ids[place]
            kept += ids[place] != 0
        first, starts[sentence] = starts[sentence], kept
    tokens.ids = ids[:kept]


@kernel
def tokenise(data: Bytes, rules: Rules) -> Tokens:
    return tokens_of(data, rules)


@helper
def tokens_of(data: Bytes, rules: Rules) -> Tokens:
    letters, tokens = _scan(data, rules.any_script)
    ids = tokens.ids
    stopping = rules.stop_words.size > 1
    if rules.dialect and not stopping and len(ids) < _FEW_TOKENS:
        numbers, tokens.kinds = _stems(letters, ids, rules)
        tokens.ids = numbers[1:]
        return tokens
    words = number_words(letters, ids)
    tokens.kinds = words.size
    if not (rules.dialect or stopping):
        return tokens
    if rules.dialect:
        numbers, tokens.kinds = _stems(letters, words.firsts[1 : words.size], rules)
    else:
        numbers = np.empty(words.size, np.uint32)
        for word in range(words.size):
            numbers[word] = word
    if stopping:
        known, slots, keys, firsts = arrays_of(rules.stop_words)
        starts = words.firsts
        for word in range(1, words.size):
            if look_up(known, slots, keys, firsts, letters, signed(starts[word])):
                numbers[word] = 0
    for place in range(len(ids)):
        ids[place] = numbers[ids[place]]
    if stopping:
        _drop_zeros(tokens)
    return tokens


@kernel
def make_rules(
    any_script: bool, dialect: int, letters: Bytes, stops: Indices, forms: Indices, lemmas: Indices
) -> Rules:
    """The lists give the starts of distinct words in `letters`."""
    rules = new(Rules)
    rules.any_script, rules.dialect, rules.lemmas = any_script, dialect, lemmas
    rules.stop_words, rules.irregular = number_words(letters, stops), number_words(letters, forms)
    rules.memo = np.zeros(MEMO_SIZE if dialect else 0, np.uint8)
    rules.memo_in_use = np.zeros(1, np.uint8)
    return rules


@kernel
def unpack(tokens: Tokens) -> tuple[Indices, Ints, Ints, Ints]:
    return tokens.ids, tokens.sentence_starts, tokens.text_starts, tokens.text_bytes

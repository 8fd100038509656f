"""Clipped counts of the n-grams and skip bigrams that two token sequences share.

`tally` has an entry per token id, and is all zeros before and after each call.
"""

from gistmark.arrays import Bits, Indices, Ints
from gistmark.jit import lean, lean_inlined, signed, unsigned
from gistmark.text.vocabulary import SPREAD


@lean
def unigram_hits(candidate: Indices, reference: Indices, tally: Ints) -> int:
    for place in range(len(candidate)):
        tally[candidate[place]] += 1
    hits = 0
    for place in range(len(reference)):
        left = tally[reference[place]] > 0
        tally[reference[place]] -= left
        hits += left
    for place in range(len(candidate)):
        tally[candidate[place]] = 0
    return hits


@lean_inlined
def table_size(entries: int) -> int:
    """Sparse where that is cheap, since each collision is a mispredicted branch."""
    size = 64
    while size < min(8 * entries, 4096) or size < 3 * entries:
        size *= 2
    return size


@lean_inlined
def pair_slot(keys: Bits, first: int, second: int) -> tuple[int, int]:
    """The slot that holds a pair or is free for it, and the pair's key, which is never 0."""
    key, last = unsigned(first) << unsigned(32) | unsigned(second), unsigned(len(keys) - 1)
    mixed = key * SPREAD
    slot = unsigned((mixed ^ (mixed >> unsigned(32))) * SPREAD >> unsigned(32)) & last
    while min(keys[slot], keys[slot] ^ key):
        slot = (slot + unsigned(1)) & last
    return slot, key


@lean
def ngram_hits(
    candidate: Indices, reference: Indices, n: int, table: Bits, counts: Indices, grams: Indices
) -> int:
    """An n-gram is a pair: the slot of its first n - 1 tokens, and its last token."""
    size = table_size(len(candidate))
    keys, ours, theirs = table[:size], grams[: len(candidate)], grams[len(candidate) :]
    hits = 0
    for length in range(1, n):
        for slot in range(size):
            keys[slot] = 0
        for slot in range(size):
            counts[slot] = 0
        firsts, lasts = candidate if length == 1 else ours, candidate[length:]
        for place in range(len(lasts)):
            slot, key = pair_slot(keys, firsts[place], lasts[place])
            keys[slot], ours[place] = key, slot
            counts[slot] += 1
        firsts, lasts, hits = reference if length == 1 else theirs, reference[length:], 0
        for place in range(len(lasts)):
            # A free slot is never the start of one of the candidate's longer n-grams.
            slot, _ = pair_slot(keys, firsts[place], lasts[place])
            left = counts[slot] > 0
            counts[slot] -= left
            theirs[place] = slot
            hits += left
    return hits


@lean_inlined
def skip_bigrams(tokens: int, gap: int) -> int:
    reach = max(min(gap + 1, tokens - 1), 0)
    return reach * tokens - reach * (reach + 1) // 2


@lean
def _chain(tokens: Indices, firsts: Ints, nexts: Indices) -> None:
    """Link the places of each token in order. Places count from 1, and 0 ends a chain."""
    for place in range(len(tokens) - 1, -1, -1):
        nexts[place], firsts[tokens[place]] = firsts[tokens[place]], place + 1


@lean
def _followers(tokens: Indices, nexts: Indices, first: int, gap: int, tally: Ints, do: int) -> int:
    """Visit the tokens that follow a chain's places: 1 counts them, -1 matches them, 0 clears."""
    hits, behind, ahead, open_pairs, place = 0, first, first, 0, first
    while place < len(tokens) and behind:
        if place == ahead:
            open_pairs, ahead = open_pairs + 1, signed(nexts[ahead - 1])
        token = tokens[place]
        matched = min(tally[token], open_pairs)
        hits += matched
        tally[token] = tally[token] + open_pairs if do > 0 else (tally[token] - matched) * -do
        place += 1
        if place > behind + gap:
            open_pairs, behind = open_pairs - 1, signed(nexts[behind - 1])
            place = place if open_pairs else ahead
    return hits


@lean
def skip_hits(
    candidate: Indices, reference: Indices, gap: int, tally: Ints, firsts: Ints, nexts: Indices
) -> int:
    """Take one first token at a time, so that memory stays linear whatever the gap.

    `firsts` is all zeros, like `tally`, and twice as long.
    """
    ours, theirs = firsts[: len(tally)], firsts[len(tally) :]
    our_nexts, their_nexts = nexts[: len(candidate)], nexts[len(candidate) :]
    _chain(candidate, ours, our_nexts)
    _chain(reference, theirs, their_nexts)
    hits = 0
    for place in range(len(candidate)):
        token = candidate[place]
        if ours[token] and theirs[token]:
            _followers(candidate, our_nexts, ours[token], gap, tally, 1)
            hits += _followers(reference, their_nexts, theirs[token], gap, tally, -1)
            _followers(candidate, our_nexts, ours[token], gap, tally, 0)
        ours[token] = 0
    for place in range(len(reference)):
        theirs[reference[place]] = 0
    return hits

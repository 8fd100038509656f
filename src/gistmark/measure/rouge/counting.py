"""Counts one measure's hits for many candidates and their references.

A pair is the numbers of two texts. A row of counts is the hits, the reference's total and the
candidate's total.
"""

import numpy as np

from gistmark.arrays import Bytes, Floats, Indices, Ints
from gistmark.jit import helper, inlined, kernel, lean
from gistmark.measure.rouge.lcs import WIDE, carries_needed, lcs_length, mark_lcs, mark_short_lcs
from gistmark.measure.rouge.measures import (
    N_GRAMS,
    SKIP,
    SKIP_AND_UNIGRAMS,
    UNION_LCS,
    WEIGHTED_LCS,
    WHOLE_LCS,
)
from gistmark.measure.rouge.ngrams import (
    ngram_hits,
    skip_bigrams,
    skip_hits,
    table_size,
    unigram_hits,
)
from gistmark.measure.rouge.weighted_lcs import mark_weighted_lcs, strip_height
from gistmark.text.scanner import Tokens


@inlined
def sentences_of(text: int, text_starts: Ints, sentence_starts: Ints) -> Ints:
    return sentence_starts[text_starts[text] : text_starts[text + 1] + 1]


@lean
def _longest(starts: Ints) -> int:
    longest = 0
    for place in range(len(starts) - 1):
        longest = max(longest, starts[place + 1] - starts[place])
    return longest


@helper
def text_edges(tokens: Tokens) -> Ints:
    """Where each text starts among the tokens, with the end last."""
    text_starts, sentence_starts = tokens.text_starts, tokens.sentence_starts
    edges = np.empty(len(text_starts), np.int64)
    for text in range(len(edges)):
        edges[text] = sentence_starts[text_starts[text]]
    return edges


@kernel
def count_pairs(
    tokens: Tokens, pairs: Ints, lcs_offset: int, kind: int, parameter: float
) -> Floats:
    return count(tokens, text_edges(tokens), pairs, lcs_offset, kind, parameter)


@helper
def count(
    tokens: Tokens, edges: Ints, pairs: Ints, lcs_offset: int, kind: int, parameter: float
) -> Floats:
    """Each row of `pairs` is a candidate and a reference.

    Under some settings ROUGE-1.5.5 seeks subsequences in another version of each text, which is
    then the text `lcs_offset` further on. The first version still limits each token's hits.
    """
    if kind in (UNION_LCS, WEIGHTED_LCS):
        power = parameter if kind == WEIGHTED_LCS else 0.0
        return _count_unions(tokens, edges, pairs, lcs_offset, power)
    ids, n = tokens.ids, int(parameter)
    counts, tally = np.empty((len(pairs), 3)), np.zeros(tokens.kinds, np.int64)
    if kind == N_GRAMS and n == 1:  # For one pair, making the arrays below takes longer than this.
        _count_unigrams(ids, edges, pairs, tally, counts)
        return counts
    longest = _longest(edges)
    masks = np.zeros(WIDE * tokens.kinds * (kind == WHOLE_LCS), np.uint64)
    firsts = np.zeros(2 * tokens.kinds * (kind >= SKIP), np.int64)
    table, slots = (
        np.empty(table_size(longest), np.uint64),
        np.empty(table_size(longest), np.uint32),
    )
    places, carries = np.empty(2 * longest, np.uint32), np.empty(longest, np.uint8)
    for pair in range(len(pairs)):
        candidate = ids[edges[pairs[pair, 0]] : edges[pairs[pair, 0] + 1]]
        reference = ids[edges[pairs[pair, 1]] : edges[pairs[pair, 1] + 1]]
        ours, theirs = len(candidate), len(reference)
        if kind == WHOLE_LCS:
            hits = lcs_length(candidate, reference, masks, carries, table, places)
        elif kind == N_GRAMS:
            hits = ngram_hits(candidate, reference, n, table, slots, places)
            ours, theirs = max(ours - n + 1, 0), max(theirs - n + 1, 0)
        else:
            hits = skip_hits(candidate, reference, n, tally, firsts, places)
            ours, theirs = skip_bigrams(ours, n), skip_bigrams(theirs, n)
            if kind == SKIP_AND_UNIGRAMS:
                hits += unigram_hits(candidate[:-1], reference[:-1], tally)
                ours, theirs = ours + len(candidate[:-1]), theirs + len(reference[:-1])
        counts[pair, 0], counts[pair, 1], counts[pair, 2] = hits, theirs, ours
    return counts


@lean
def _count_unigrams(ids: Indices, edges: Ints, pairs: Ints, tally: Ints, counts: Floats) -> None:
    for pair in range(len(pairs)):
        candidate = ids[edges[pairs[pair, 0]] : edges[pairs[pair, 0] + 1]]
        reference = ids[edges[pairs[pair, 1]] : edges[pairs[pair, 1] + 1]]
        counts[pair, 0] = unigram_hits(candidate, reference, tally)
        counts[pair, 1], counts[pair, 2] = len(reference), len(candidate)


@helper
def _count_unions(
    tokens: Tokens, edges: Ints, pairs: Ints, lcs_offset: int, power: float
) -> Floats:
    """Summary-level ROUGE-L or, given a power, ROUGE-W."""
    ids, text_starts, starts = tokens.ids, tokens.text_starts, tokens.sentence_starts
    longest = _longest(starts)
    cells = row_cells = 0
    for pair in range(len(pairs)):
        width = _longest(sentences_of(pairs[pair, 0] + lcs_offset, text_starts, starts))
        height = _longest(sentences_of(pairs[pair, 1] + lcs_offset, text_starts, starts))
        strip = strip_height(width, height)
        # Narrower sentences have taller strips, but never more cells than this.
        cells = max(
            cells, min(height, strip + 1) * width if power else carries_needed(width, height)
        )
        row_cells = max(row_cells, 2 * width * (height // strip + 2) if power else 0)
    worth = np.empty(longest + 1)
    for run in range(longest + 1):
        worth[run] = float(run) ** power if power else run
    tally, masks = np.zeros(tokens.kinds, np.int64), np.zeros(WIDE * tokens.kinds, np.uint64)
    moves, rows = np.empty(cells, np.uint8), np.empty(row_cells)
    room = _longest(edges) + 1
    columns, marks = np.empty(room, np.uint64), np.zeros(longest + 1, np.uint8)
    sentence_of, shared = np.empty(room, np.uint32), np.empty(room, np.uint32)
    counts = np.zeros((len(pairs), 3))
    for pair in range(len(pairs)):
        ours = sentences_of(pairs[pair, 0] + lcs_offset, text_starts, starts)
        theirs = sentences_of(pairs[pair, 1] + lcs_offset, text_starts, starts)
        counted = ids[edges[pairs[pair, 0]] : edges[pairs[pair, 0] + 1]]
        if lcs_offset:
            _tally_shared(counted, ids[edges[pairs[pair, 1]] : edges[pairs[pair, 1] + 1]], tally)
        else:
            for index in range(len(counted)):
                tally[counted[index]] += 1
        whole = ids[ours[0] : ours[-1]]
        _number_sentences(ours, sentence_of)
        for line in range(len(theirs) - 1):
            reference = ids[theirs[line] : theirs[line + 1]]
            is_short = len(reference) <= 64 and not power
            if is_short and len(reference):
                mark_short_lcs(whole, sentence_of, reference, masks, shared, columns, marks)
            for sentence in range(0 if is_short or not len(reference) else len(ours) - 1):
                candidate = ids[ours[sentence] : ours[sentence + 1]]
                if power:
                    mark_weighted_lcs(candidate, reference, worth, rows, moves, marks)
                else:
                    mark_lcs(candidate, reference, masks, moves, columns, marks)
            counts[pair, 0] = _add_hits(counts[pair, 0], reference, marks, tally, worth, power > 0)
            counts[pair, 1] += worth[len(reference)]
        counts[pair, 2] = len(counted)
        for index in range(len(counted)):
            tally[counted[index]] = 0
    return counts


@lean
def _number_sentences(starts: Ints, sentence_of: Indices) -> None:
    for sentence in range(len(starts) - 1):
        for token in range(starts[sentence] - starts[0], starts[sentence + 1] - starts[0]):
            sentence_of[token] = sentence
    sentence_of[starts[-1] - starts[0]] = len(starts)


@helper
def _tally_shared(candidate: Indices, reference: Indices, tally: Ints) -> None:
    """Count each token as often as both texts have it."""
    is_shared = np.empty(len(reference), np.bool_)
    for index in range(len(candidate)):
        tally[candidate[index]] += 1
    for index in range(len(reference)):
        is_shared[index] = tally[reference[index]] > 0
        tally[reference[index]] -= is_shared[index]
    for index in range(len(candidate)):
        tally[candidate[index]] = 0
    for index in range(len(reference)):
        tally[reference[index]] += is_shared[index]


@lean
def _add_hits(
    hits: float, reference: Indices, marks: Bytes, tally: Ints, worth: Floats, in_runs: bool
) -> float:
    """Count marked tokens while the candidate has them left, and clear the marks."""
    run = 0
    for place in range(len(reference)):
        hit = (marks[place] != 0) & (tally[reference[place]] > 0)
        tally[reference[place]] -= hit
        run += hit
        marks[place] = 0
        if in_runs and hit and not marks[place + 1]:
            hits, run = hits + worth[run], 0
    return hits if in_runs else hits + run

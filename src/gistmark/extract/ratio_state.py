"""An extract under construction, scored by ROUGE F or recall, and its greedy completion."""

import numpy as np

from gistmark.arrays import Flags, Floats, Ints
from gistmark.extract.ngram_ideas import BIGRAMS, UNIGRAMS, NgramIdeas
from gistmark.jit import helper, lean_inlined, new, record

NOISE = 1e-12


@record
class Draft:
    """Its score is the sum, over unigrams and bigrams, of `hits / sizes`.

    For one order, F is twice the hits over the n-grams of both sides, with the extract's counted
    once per reference. So for both orders the sum is their mean F. For recall, `growth` is 0.
    """

    ideas: NgramIdeas
    costs: Ints
    room: int
    growth: float
    hits: Floats
    sizes: Floats
    next_worth: Ints
    """Per idea, the place in `ideas.worth` of its next occurrence; it can pass the row's end."""
    chosen: Flags
    gains: Floats
    """Per sentence, the unigram and the bigram hits that it would add, as `rate` last found."""


@helper
def empty_draft(ideas: NgramIdeas, costs: Ints, budget: int, orders: int) -> Draft:
    draft = new(Draft)
    draft.ideas, draft.costs, draft.room = ideas, costs, budget
    draft.growth = float(ideas.references if orders == UNIGRAMS | BIGRAMS else 0)
    draft.hits, draft.sizes, draft.gains = np.zeros(2), np.empty(2), np.zeros(2 * len(costs))
    draft.sizes[0], draft.sizes[1] = ideas.totals[0], ideas.totals[1]
    draft.next_worth, draft.chosen = ideas.worth_start[:-1].copy(), np.zeros(len(costs), np.bool_)
    return draft


@lean_inlined
def score_with(
    hits: Floats, sizes: Floats, gains: tuple[float, float], growth: float, length: int
) -> float:
    first = (hits[0] + gains[0]) / max(sizes[0] + growth * length, 1.0)
    return float(first + (hits[1] + gains[1]) / max(sizes[1] + growth * max(length - 1, 0), 1.0))


@helper
def score(draft: Draft) -> float:
    return score_with(draft.hits, draft.sizes, (0.0, 0.0), 0.0, 0)


@helper
def toggle(draft: Draft, sentence: int) -> None:
    ideas, hits, next_worth = draft.ideas, draft.hits, draft.next_worth
    carried, ends, worth = ideas.carry_idea, ideas.worth_start, ideas.worth
    sign = -1 if draft.chosen[sentence] else 1
    for place in range(ideas.carry_start[sentence], ideas.carry_start[sentence + 1]):
        idea = carried[place]
        occurrence = min(next_worth[idea] + min(sign, 0), ends[idea + 1] - 1)
        hits[int(idea >= ideas.unigrams)] += sign * worth[occurrence]
        next_worth[idea] += sign
    draft.chosen[sentence] = sign > 0
    draft.room -= sign * draft.costs[sentence]
    draft.sizes[0] += sign * draft.growth * ideas.lengths[sentence]
    draft.sizes[1] += sign * draft.growth * max(ideas.lengths[sentence] - 1, 0)


@helper
def rate(draft: Draft, sentences: Ints, per_cost: bool) -> tuple[int, float]:
    """Find the sentences' gains. Gives the first that is best to add, and the score with it."""
    ideas, gains, next_worth, costs = draft.ideas, draft.gains, draft.next_worth, draft.costs
    starts, carried, repeat = ideas.carry_start, ideas.carry_idea, ideas.repeat
    ends, worth, lengths, unigrams = ideas.worth_start, ideas.worth, ideas.lengths, ideas.unigrams
    hits, sizes, growth, now = draft.hits, draft.sizes, draft.growth, score(draft)
    best, best_merit, best_score = -1, 0.0, now
    for sentence in sentences:
        both = second = 0.0
        for place in range(np.uint64(starts[sentence]), np.uint64(starts[sentence + 1])):
            idea = np.uint32(carried[place])
            gain = worth[np.uint32(min(next_worth[idea] + repeat[place], ends[idea + 1] - 1))]
            both += gain
            second += gain * (idea >= unigrams)
        gains[2 * sentence], gains[2 * sentence + 1] = both - second, second
        after = score_with(hits, sizes, (both - second, second), growth, lengths[sentence])
        merit = (after - now) / (max(costs[sentence], 1) if per_cost else 1)
        if merit > best_merit + NOISE:
            best, best_merit, best_score = sentence, merit, after
    return best, best_score


@helper
def add_greedily(draft: Draft) -> None:
    """Add the sentence that raises the score most (for recall, per word), while any does."""
    costs, chosen = draft.costs, draft.chosen
    fitting = np.empty(len(costs), np.int64)
    while True:
        count, room = 0, draft.room
        for sentence in range(len(costs)):
            fitting[count] = sentence
            count += (costs[sentence] <= room) & (not chosen[sentence])
        best, _ = rate(draft, fitting[:count], draft.growth == 0)
        if best < 0:
            return
        toggle(draft, best)


@helper
def become(draft: Draft, chosen: Flags) -> None:
    for sentence in range(len(chosen)):
        if draft.chosen[sentence] != chosen[sentence]:
            toggle(draft, sentence)


@helper
def drop_idle(draft: Draft) -> None:
    """Remove sentences until each one that is left adds to the score."""
    chosen, dropped = draft.chosen, True
    while dropped:
        dropped = False
        for sentence in range(len(chosen) - 1, -1, -1):
            if chosen[sentence]:
                before = score(draft)
                toggle(draft, sentence)
                if score(draft) < before - NOISE:
                    toggle(draft, sentence)
                else:
                    dropped = True

"""Proves that no extension of a draft beats a target F.

With `scale` at least the unigram size over the bigram size, an extract beats the target only if

    unigram hits + scale * bigram hits - target * unigram size > 0.

That is a coverage problem in which sentences pay for their length. Give each idea a price; the
left side is then at most what occurrences are worth above their price, plus a fractional knapsack
of the sentences' margins. Any prices give a true bound, and subgradient steps make it tight.
"""

import numpy as np

from gistmark.arrays import Floats, Ints
from gistmark.extract.ratio_state import Draft
from gistmark.jit import helper, lean

SLACK_NOISE = 1e-9


@helper
def largest_scale(draft: Draft, live: Ints) -> float:
    """`live` is sorted by length. Short sentences have the fewest bigrams for their unigrams."""
    if not draft.ideas.totals[1]:
        return 0.0
    costs, lengths, growth = draft.costs, draft.ideas.lengths, draft.growth
    first, second, cheapest = draft.sizes[0], draft.sizes[1], draft.room
    for sentence in live:
        cheapest = min(cheapest, costs[sentence])
    for sentence in live[: draft.room // cheapest if cheapest else len(live)]:
        if lengths[sentence] * second <= (lengths[sentence] - 1) * first:
            break
        first += growth * lengths[sentence]
        second += growth * (lengths[sentence] - 1)
    return float(first / second)


@lean
def _knapsack(live: Ints, margins: Floats, costs: Ints, room: int, shares: Floats) -> float:
    """Fill `shares`, and give the margin per cost at which the room ran out."""
    for sentence in live:
        shares[sentence] = 0.0
    while True:
        best, best_margin, best_cost = -1, 0.0, 1
        for sentence in live:
            if (
                margins[sentence] * best_cost > best_margin * costs[sentence]
                and not shares[sentence]
            ):
                best, best_margin, best_cost = sentence, margins[sentence], costs[sentence]
        if best < 0:
            return 0.0
        shares[best] = min(room / best_cost, 1.0) if best_cost else 1.0
        room -= best_cost
        if room <= 0 and best_cost:
            return best_margin / best_cost


@helper
def tighten(
    draft: Draft, live: Ints, target: float, scale: float, prices: Floats, steps: int
) -> tuple[float, int]:
    """The least slack found, and how many sentences stay at the front of `live`, the best first.

    The others stand behind them, and can be in no extension that beats the target.
    """
    ideas, costs, next_worth = draft.ideas, draft.costs, draft.next_worth
    starts, carried, lengths = ideas.carry_start, ideas.carry_idea, ideas.lengths
    ends, worth, unigrams = ideas.worth_start, ideas.worth, ideas.unigrams
    margins, shares = np.empty(len(costs)), np.empty(len(costs))
    scaled, excess, supply = np.empty(len(prices)), np.empty(len(prices)), np.zeros(len(prices))
    for sentence in live:
        for place in range(starts[sentence], starts[sentence + 1]):
            supply[np.uint32(carried[place])] += 1
    now = draft.hits[0] + scale * draft.hits[1] - target * draft.sizes[0]
    least, count, pace, fee = np.inf, len(live), 1.0, target * draft.growth
    for _ in range(steps):
        slack = now
        for idea in range(len(prices)):
            place, factor = (
                min(next_worth[idea], ends[idea + 1] - 1),
                1.0 if idea < unigrams else scale,
            )
            price, above = min(prices[idea], worth[place]), 0
            while above < supply[idea] and worth[place + above] > price:
                slack += factor * (worth[place + above] - price)
                above += 1
            scaled[idea], excess[idea] = factor * price, -above
        for sentence in live[:count]:
            margin = -fee * lengths[sentence]
            for entry in range(np.uint64(starts[sentence]), np.uint64(starts[sentence + 1])):
                margin += scaled[np.uint32(carried[entry])]
            margins[sentence] = margin
        threshold = _knapsack(live[:count], margins, costs, draft.room, shares)
        for sentence in live[:count]:
            if shares[sentence]:
                slack += shares[sentence] * margins[sentence]
                for place in range(starts[sentence], starts[sentence + 1]):
                    excess[carried[place]] += shares[sentence]
        pace *= 1.0 if slack < least else 0.7
        least = min(least, slack)
        kept = 0
        for place in range(count):
            sentence = live[place]
            if slack + min(margins[sentence] - threshold * costs[sentence], 0.0) > SLACK_NOISE:
                live[place], live[kept] = live[kept], sentence
                kept += 1
        count, norm = kept, 0.0
        if not count:
            break
        for idea in range(len(prices)):
            top = worth[min(next_worth[idea], ends[idea + 1] - 1)]
            if top and (prices[idea] > 0 if excess[idea] > 0 else prices[idea] < top):
                # At a price equal to an occurrence's worth, that occurrence may go either way.
                excess[idea] = max(excess[idea] - 1, 0.0) if prices[idea] >= top else excess[idea]
            else:
                excess[idea] = 0
            norm += excess[idea] ** 2
        if not norm:
            break
        for idea in range(len(prices)):
            if excess[idea]:
                top = worth[next_worth[idea]]
                moved = min(prices[idea], top) - 1.5 * pace * slack / norm * excess[idea]
                prices[idea] = min(max(moved, 0.0), top)
    for place in range(1, count):
        first, other = live[0], live[place]
        if margins[other] * costs[first] > margins[first] * costs[other]:
            live[0], live[place] = other, first
    return least, count

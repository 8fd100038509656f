"""What each unit does in an extract, and the figures that follow, for many extracts at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gistmark.arrays import Flags, Floats, Ints, Ragged
from gistmark.gold.model import Gold

_NOT_CHOSEN = -1


@dataclass(frozen=True, slots=True, eq=False)
class Roles:
    """The flags are for all the extracts' units in one row, as in `Ragged.values`."""

    useful: Flags
    supporting: Flags
    redundant: Flags
    ideas: Ints
    carriers: Ints
    """Each extract's ideas of any worth, and the first of its units to carry each."""
    dangling: Ints
    """The rows of `Gold.needs` that are not met."""
    figures: dict[str, Floats]
    """By name, a value for each extract. NaN is undefined."""


def find_roles(gold: Gold, extracts: Ragged[np.int64], unmatched: Ints | int = 0) -> Roles:
    """Each row lists an extract's units in order. `unmatched` more sentences in each are wrong."""
    weights = gold.first_worths.values
    units, extract_of = extracts.values, extracts.row_of_value

    def count(positions: Ints | Flags, amounts: Floats | None = None) -> Floats:
        return np.bincount(extract_of[positions], amounts, len(extracts)).astype(float)

    ideas, positions = _first_carriers(gold, units, extract_of, weights)
    useful = np.zeros(len(units), np.bool_)
    useful[positions] = True
    needs = _Needs(gold, units, extract_of)
    supporting = needs.supporters_of(useful)
    redundant = ~useful & ~supporting & (gold.carries.sizes > 0)[units]
    sizes = extracts.sizes.astype(float) + unmatched
    precision = _share(count(useful), sizes - count(supporting))
    recall = _share(count(positions), int(np.count_nonzero(weights)))
    both = precision + recall
    figures = {
        "precision": precision,
        "recall": recall,
        "weighted_recall": _share(count(positions, weights[ideas]), sum(weights.tolist())),
        "f": np.where(both == 0, 0.0, _share(2 * precision * recall, both)),
        "redundancy": _share(count(redundant), sizes),
        "cohesion": _share(count(needs.anaphors[needs.is_met]), count(needs.anaphors)),
    }
    dangling = needs.rows[~needs.is_met]
    return Roles(useful, supporting, redundant, ideas, units[positions], dangling, figures)


def _share(part: Floats, whole: Floats | float) -> Floats:
    return np.asarray(np.divide(part, whole, out=np.full(len(part), np.nan), where=whole != 0))


def _first_carriers(
    gold: Gold, units: Ints, extract_of: Ints, weights: Floats
) -> tuple[Ints, Ints]:
    """Each extract's ideas of any worth, and the position at which each first comes."""
    carriers = np.flatnonzero((gold.carries.sizes > 0)[units])
    carried = gold.carries.take(units[carriers])
    has_worth = weights[carried.values] != 0
    ideas, positions = carried.values[has_worth], carriers[carried.row_of_value[has_worth]]
    _, firsts = np.unique(extract_of[positions] * len(weights) + ideas, return_index=True)
    firsts.sort()
    return ideas[firsts], positions[firsts]


class _Needs:
    """The needs of every extract's units. Those of one extract are in the order of their units."""

    def __init__(self, gold: Gold, units: Ints, extract_of: Ints) -> None:
        in_order = sorted(range(len(gold.needs)), key=lambda row: gold.needs[row].tolist())
        ordered_rows = np.array(in_order, np.int64)
        needy_units = gold.needs.values[gold.needs.starts[ordered_rows]]
        starts = np.searchsorted(needy_units, np.arange(len(gold.units) + 1))
        keys = extract_of * len(gold.units) + units
        # A unit that is listed twice has its needs once.
        has_needs = (np.diff(starts) > 0)[units] & (np.diff(keys, prepend=-1) != 0)
        needy_positions = np.flatnonzero(has_needs)
        held = Ragged(starts, ordered_rows).take(units[needy_positions])
        self.rows = held.values
        self.anaphors = needy_positions[held.row_of_value]
        """For each need, the position of the unit that has it."""
        self._extracts = extract_of[self.anaphors]

        members = gold.needs.take(self.rows)
        is_antecedent = np.ones(len(members.values), np.bool_)
        is_antecedent[members.starts[:-1]] = False
        need_of = members.row_of_value[is_antecedent]
        wanted = self._extracts[need_of] * len(gold.units) + members.values[is_antecedent]
        positions = np.searchsorted(keys, wanted)
        is_chosen = np.append(keys, _NOT_CHOSEN)[positions] == wanted
        # Of the antecedents that were chosen: the position of each, and the need that it meets.
        self._antecedents, self._need_of = positions[is_chosen], need_of[is_chosen]
        self._earliest = np.full(len(self.rows), len(units))
        np.minimum.at(self._earliest, self._need_of, self._antecedents)
        self.is_met = self._earliest < len(units)

    def supporters_of(self, useful: Flags) -> Flags:
        """The chosen units that the useful ones need, directly or through one another."""
        kept = useful.copy()
        while True:
            is_open = kept[self.anaphors] & self.is_met
            is_open[self._need_of[kept[self._antecedents]]] = False
            open_needs = np.flatnonzero(is_open)
            if not len(open_needs):
                return kept & ~useful
            # Each extract meets only its first, since that antecedent may meet others too.
            is_first = np.diff(self._extracts[open_needs], prepend=-1) != 0
            kept[self._earliest[open_needs[is_first]]] = True

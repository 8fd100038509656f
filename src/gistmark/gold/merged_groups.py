"""Which merged marks share a group, and under what name, one document set after another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, count
from typing import NamedTuple


class Ballot(NamedTuple):
    """What is known of the group of one mark in the merged result."""

    groups: dict[str, set[str]]
    """For each annotator of its document, the groups in which they put this text."""
    voted: bool
    """If not, the mark is one person's, and `name` is its group."""
    name: str | None
    adjudicated: bool


def connected(nodes: Iterable[int], edges: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The sets of nodes that edges join, in the order of the nodes."""
    parents = {node: node for node in nodes}

    def root(node: int) -> int:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    for first, second in edges:
        parents[root(first)] = root(second)
    members = defaultdict(list)
    for node in parents:
        members[root(node)].append(node)
    return list(members.values())


class GroupNames:
    """A name, once given, never changes, so an update agrees with the sets before it."""

    def __init__(self) -> None:
        self._ballots: list[Ballot] = []
        self._names: list[str | None] = []
        self._kept: dict[str, str] = {}
        """The names in markings that were not voted on, and what each has become."""

    def settle(self, ballots: Sequence[Ballot]) -> list[str | None]:
        """The group of each mark of the next document set."""
        first = len(self._ballots)
        self._ballots += ballots
        mates = self._mates(first)
        taken = set(filter(None, self._names))
        self._names += self._keep(first, mates, taken)
        taken.update(filter(None, self._names))
        voted = {place for place, ballot in enumerate(ballots, first) if ballot.voted}
        edges = [(place, mate) for place in voted for mate in mates[place] if mate in voted]
        for members in connected(sorted(voted), edges):
            name = self._inherited(members, mates) or self._proposed(members, taken)
            for place in members:
                self._names[place] = name
        return self._names[first:]

    def _mates(self, first: int) -> defaultdict[int, list[int]]:
        """The marks grouped with each new one by most of those who judged both."""
        mates: defaultdict[int, list[int]] = defaultdict(list)
        ballots = self._ballots
        if not any(ballot.voted for ballot in ballots):
            return mates
        members = defaultdict(list)
        for place, ballot in enumerate(ballots):
            for annotator, groups in ballot.groups.items():
                for group in groups:
                    members[annotator, group].append(place)
        for one, other in {pair for own in members.values() for pair in combinations(own, 2)}:
            left, right = ballots[one].groups, ballots[other].groups
            if other >= first and (ballots[one].voted or ballots[other].voted):
                votes = [bool(left[each] & right[each]) for each in left.keys() & right.keys()]
                if 2 * sum(votes) > len(votes):
                    mates[one].append(other)
                    mates[other].append(one)
        return mates

    def _keep(self, first: int, mates: dict[int, list[int]], taken: set[str]) -> list[str | None]:
        """One person's names stand, unless a vote on an earlier set named the groups otherwise."""
        ballots, members = self._ballots[first:], defaultdict(list)
        for place, ballot in enumerate(ballots, first):
            if ballot.name and ballot.name not in self._kept:
                members[ballot.name].append(place)
        for name, places in members.items():
            inherited = self._inherited(places, mates)
            if not inherited and name in taken and not self._ballots[places[0]].adjudicated:
                inherited = unused(name, taken | members.keys())
                taken.add(inherited)
            self._kept[name] = inherited or name
        return [
            self._kept[each.name] if each.name and not each.adjudicated else each.name
            for each in ballots
        ]

    def _inherited(self, members: list[int], mates: dict[int, list[int]]) -> str | None:
        known = sorted(mate for each in members for mate in mates[each] if mate < len(self._names))
        return next(filter(None, (self._names[mate] for mate in known)), None)

    def _proposed(self, members: list[int], taken: set[str]) -> str | None:
        """The name most used for a group. A lone mark that most grouped may find a mate later."""
        given = [groups for place in members for groups in self._ballots[place].groups.values()]
        if len(members) == 1 and 2 * sum(map(bool, given)) <= len(given):
            return None
        uses = Counter(chain.from_iterable(given))
        name = unused(min(uses, key=lambda each: (-uses[each], each)), taken)
        taken.add(name)
        return name


def unused(name: str, taken: set[str]) -> str:
    variants: Iterator[str] = (f"{name[:90]}.{number}" for number in count(2))
    return next(each for each in chain([name], variants) if each not in taken)

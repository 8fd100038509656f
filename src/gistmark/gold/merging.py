"""Several annotators' markings become one a document: by majority, by mean or by adjudication."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import fsum
from typing import Literal, NamedTuple, get_args

from gistmark.errors import one_of
from gistmark.gold.marks import ADJUDICATOR, Mark, Marking
from gistmark.gold.merged_groups import Ballot, GroupNames, connected
from gistmark.gold.topic import Topic
from gistmark.text.document import Document, Link, Span

How = Literal["majority", "mean", "adjudicated"]


class _Work(NamedTuple):
    document: Document
    counted: list[Marking]
    witnesses: list[Marking]
    """Those whose groups can tie this document to another, even if they are overruled here."""


def merge(topic: Topic, how: How = "majority") -> tuple[Marking, ...]:
    """At most one marking for each document, whose annotator is `how` if several went into it.

    Group names agree with those that merging each set in `topic.known` gives.
    """
    one_of("merge", how, get_args(How))
    names = GroupNames()
    return [_merge_set(each, how, names) for each in (*topic.known, topic)][-1]


def is_judgement(marking: Marking) -> bool:
    """Whether this is the finished, independent work of a person."""
    return marking.finished and not marking.predicted and marking.annotator != ADJUDICATOR


def by_document(topic: Topic) -> Iterator[tuple[Document, list[Marking]]]:
    found = defaultdict(list)
    for marking in topic.markings:
        found[marking.document].append(marking)
    return ((document, found[document.name]) for document in topic.documents)


def sentence_marks(document: Document, marking: Marking) -> dict[int, list[Mark]]:
    """The marks of each marked sentence. Cut at sentence ends, a mark lies wholly in one."""
    found = defaultdict(list)
    for mark in marking.marks:
        for index in document.sentences_in(mark.span):
            start, end = document.sentences[index]
            piece = Span(max(start, mark.span.start), min(end, mark.span.end))
            if piece.of(document.text).strip():
                found[index].append(mark)
    return dict(found)


def _work(document: Document, markings: list[Marking], how: How) -> _Work:
    people = [each for each in markings if not each.predicted]
    ruling = [each for each in people if each.finished and each.annotator == ADJUDICATOR][-1:]
    if how == "adjudicated":
        return _Work(document, ruling, ruling)
    finished = list(filter(is_judgement, people))
    begun = [each for each in people if each.marks or each.links]
    predicted = [each for each in markings if each.predicted]
    counted = ruling or finished or begun or predicted or people
    return _Work(document, counted, ruling + finished or counted)


def _merge_set(topic: Topic, how: How, names: GroupNames) -> tuple[Marking, ...]:
    works = [_work(document, markings, how) for document, markings in by_document(topic)]
    works = [work for work in works if work.counted]
    merged = [work.counted[0] if len(work.counted) == 1 else _vote(work, how) for work in works]
    ballots = [list(_ballots(work, marking)) for work, marking in zip(works, merged, strict=True)]
    groups = iter(names.settle([ballot for own in ballots for ballot in own]))
    results = []
    for marking in merged:
        marks = tuple(mark._replace(group=next(groups)) for mark in marking.marks)
        results.append(marking if marks == marking.marks else replace(marking, marks=marks))
    return tuple(results)


def _ballots(work: _Work, merged: Marking) -> Iterator[Ballot]:
    document, voted = work.document, len(work.counted) > 1
    seen = {each.annotator: sentence_marks(document, each) for each in work.witnesses}
    for mark in merged.marks:
        groups = {
            annotator: {
                own.group
                for index in document.sentences_in(mark.span)
                for own in marks.get(index, ())
                if own.group and own.span.start < mark.span.end and mark.span.start < own.span.end
            }
            for annotator, marks in seen.items()
        }
        yield Ballot(groups, voted, mark.group, merged.annotator == ADJUDICATOR)


def _vote(work: _Work, how: How) -> Marking:
    document, voters = work.document, work.counted
    votes = defaultdict(list)
    for marking in voters:
        for index, own in sentence_marks(document, marking).items():
            votes[index].append(max(own, key=lambda mark: mark.score))
    marks = []
    for index, cast in sorted(votes.items()):
        if how == "mean" or 2 * len(cast) > len(voters):
            score = fsum(mark.score for mark in cast) / len(voters if how == "mean" else cast)
            aspect, count = Counter(mark.aspect for mark in cast).most_common(1)[0]
            aspect = aspect if 2 * count > len(cast) else None
            marks.append(Mark(document.sentences[index], score, aspect=aspect))
    first = voters[0]
    links = tuple(_vote_links(voters))
    return Marking(document.name, how, tuple(marks), links, first.finished, first.predicted)


def _vote_links(voters: Sequence[Marking]) -> Iterator[Link]:
    given: dict[int, dict[int, list[Link]]] = defaultdict(lambda: defaultdict(list))
    for voter, marking in enumerate(voters):
        for link in marking.links:
            given[link.sentence][voter].append(link)
    for sentence, links in sorted(given.items()):
        named = [{each for link in own for each in link.antecedents} for own in links.values()]
        votes = Counter(each for own in named for each in own)
        kept = sorted(each for each, count in votes.items() if 2 * count > len(voters))
        # Two antecedents are alternatives if most of those who named both put them in one link.
        alternatives = [
            pair
            for pair in combinations(kept, 2)
            if 2 * sum(_in_one_link(pair, own) for own in links.values())
            > sum(own.issuperset(pair) for own in named)
        ]
        for antecedents in connected(kept, alternatives):
            yield Link(sentence, tuple(antecedents))


def _in_one_link(pair: tuple[int, int], links: Iterable[Link]) -> bool:
    return any(pair[0] in link.antecedents and pair[1] in link.antecedents for link in links)

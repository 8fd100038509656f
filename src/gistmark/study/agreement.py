"""Agreement on marks, SCUs and ratings. Only people's finished, independent work counts."""

from __future__ import annotations

import warnings
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from gistmark.errors import InputError, InputWarning, one_of
from gistmark.gold.marks import ADJUDICATOR
from gistmark.gold.merging import by_document, is_judgement, sentence_marks
from gistmark.gold.pyramid import NON_MATCHING, PeerAnnotation
from gistmark.gold.ratings import Rating
from gistmark.gold.topic import Topic, topic_key
from gistmark.measure.agreement.judgements import Judgements, Level
from gistmark.measure.agreement.report import Agreements, Settings, report

_Triple = tuple[Hashable, str, Hashable]


class View(NamedTuple):
    """What one annotator made of one sentence."""

    score: float
    """0 if it is unmarked."""
    mates: frozenset[tuple[str, str, int]]
    """The topic, document and index of the others in its group."""
    antecedents: frozenset[int]


class Disagreement(NamedTuple):
    document: str
    sentence: int
    about: tuple[str, ...]
    """Some of importance, score, groups and links."""
    views: dict[str, View]
    """By annotator."""


def agreement(
    topics: Iterable[Topic] = (),
    peers: Iterable[PeerAnnotation] = (),
    ratings: Iterable[Rating] = (),
    teams: Mapping[str, str] | None = None,
    *,
    level: Level = "ordinal",
    settings: Settings | None = None,
) -> Agreements:
    """Agreement on each kind of judgement that is present. `level` is that of ratings."""
    measures = annotation_judgements(topics, peers, ratings, teams or {}, level)
    return report(measures, settings or Settings())


def document_agreement(topic: Topic, document: str, settings: Settings) -> Agreements:
    """Agreement on the sentences of one document, whose group mates may lie in others."""
    return report(list(_on_marks([topic], document)), settings)


def annotation_judgements(
    topics: Iterable[Topic],
    peers: Iterable[PeerAnnotation],
    ratings: Iterable[Rating],
    teams: Mapping[str, str],
    level: Level,
) -> list[Judgements]:
    one_of("the level of ratings", level, ("nominal", "ordinal", "interval", "ratio"))
    measures = [*_on_marks(topics), *_on_scus(peers), *_on_ratings(ratings, level)]
    measures = [each for each in measures if len(each.items)] or measures[:1]
    return [replace(each, teams=teams) for each in measures]


def disagreements(topic: Topic, document: str | None = None) -> list[Disagreement]:
    """The sentences of a document, or of all, on which those who finished it differ."""
    found = []
    for name, index, views in _views(topic):
        if document in (None, name):
            kinds: dict[str, Set[Hashable]] = {
                "importance": {view.score > 0 for view in views.values()},
                "score": {view.score for view in views.values() if view.score},
                "groups": {view.mates for view in views.values()},
                "links": {view.antecedents for view in views.values()},
            }
            if about := tuple(kind for kind, values in kinds.items() if len(values) > 1):
                found.append(Disagreement(name, index, about, views))
    return found


def _views(topic: Topic) -> Iterator[tuple[str, int, dict[str, View]]]:
    members = defaultdict(set)
    judges: dict[tuple[str, str], set[str]] = defaultdict(set)
    for each in (*topic.known, topic):
        for document, markings in by_document(each):
            for marking in filter(is_judgement, markings):
                judges[each.name, document.name].add(marking.annotator)
                for index, marks in sentence_marks(document, marking).items():
                    for group in {mark.group for mark in marks if mark.group}:
                        members[marking.annotator, group].add((each.name, document.name, index))
    for document, markings in by_document(topic):
        everyone = judges[topic.name, document.name]
        views: list[dict[str, View]] = [{} for _ in document.sentences]
        for marking in filter(is_judgement, markings):
            marked = sentence_marks(document, marking)
            antecedents: dict[int, set[int]] = defaultdict(set)
            for link in marking.links:
                antecedents[link.sentence].update(link.antecedents)
            for index, own in enumerate(views):
                marks = marked.get(index, [])
                # A mate in a document that one of them has not finished is no disagreement.
                mates = frozenset(
                    mate
                    for mark in marks
                    for mate in members.get((marking.annotator, mark.group or ""), ())
                    if everyone <= judges[mate[:2]] and mate != (topic.name, document.name, index)
                )
                score = max((mark.score for mark in marks), default=0)
                own[marking.annotator] = View(score, mates, frozenset(antecedents.get(index, ())))
        yield from ((document.name, index, own) for index, own in enumerate(views) if own)


def _on_marks(topics: Iterable[Topic], document: str | None = None) -> Iterator[Judgements]:
    seen = [
        ((number, name, index), annotator, view)
        for number, topic in enumerate(topics)
        for name, index, views in _views(topic)
        if document in (None, name)
        for annotator, view in views.items()
    ]
    yield Judgements.of("importance", "nominal", ((i, a, view.score > 0) for i, a, view in seen))
    if len({view.score for _, _, view in seen} - {0}) > 1:
        yield Judgements.of("score", "interval", ((i, a, view.score) for i, a, view in seen))
    if seen:
        yield Judgements.of("groups", "masi", ((i, a, view.mates) for i, a, view in seen))
        links = (
            (item, annotator, frozenset((*item[:2], each) for each in view.antecedents))
            for item, annotator, view in seen
        )
        yield Judgements.of("links", "masi", links)


def _on_scus(peers: Iterable[PeerAnnotation]) -> Iterator[Judgements]:
    by_peer: dict[tuple[str, str], dict[str, PeerAnnotation]] = defaultdict(dict)
    for peer in peers:
        annotator, key = peer.annotator or "unnamed", (topic_key(peer.topic), peer.peer)
        if annotator != ADJUDICATOR and by_peer[key].setdefault(annotator, peer) != peer:
            cause = f"peer {peer.peer} of {peer.topic} has two annotations by {annotator}"
            raise InputError(f"{cause}; start each file's name with its annotator", peer.file)
    sentences: list[_Triple] = []
    presence: list[_Triple] = []
    for key, versions in by_peer.items():
        own = list(versions.values())
        if len({frozenset(scu.uid for scu in each.pyramid.scus) for each in own}) > 1:
            _leave_out(key, "against different pyramids", "SCU agreement")
            continue
        for annotator, peer in versions.items():
            found = {scu.uid for scu in peer.scus if scu.contributors}
            presence += [((key, s.uid), annotator, s.uid in found) for s in peer.pyramid.scus]
        if len({"".join(each.text.split()) for each in own}) > 1:
            _leave_out(key, "on different texts", "agreement on sentences")
            continue
        ends = _line_ends([each.text for each in own])
        for annotator, peer in versions.items():
            for line, uids in enumerate(_scus_by_line(peer, ends)):
                sentences.append(((key, line), annotator, frozenset((key[0], uid) for uid in uids)))
    yield Judgements.of("scus", "masi", sentences)
    yield Judgements.of("scu presence", "nominal", presence)


def _leave_out(key: tuple[str, str], cause: str, what: str) -> None:
    message = f"peer {key[1]} of {key[0]} was annotated {cause}, so it is left out of {what}"
    warnings.warn(message, InputWarning, stacklevel=2)


def _line_ends(texts: Sequence[str]) -> list[int]:
    """Where a line ends in every text, counted without white space."""
    ends = [set(accumulate(len("".join(line.split())) for line in t.split("\n"))) for t in texts]
    return sorted(set.intersection(*ends) - {0}) if ends else []


def _scus_by_line(peer: PeerAnnotation, ends: list[int]) -> list[set[str]]:
    """A part belongs to the line that holds its middle, since offsets can be a little off."""
    before = list(accumulate((not letter.isspace() for letter in peer.text), initial=0))
    lines: list[set[str]] = [set() for _ in ends]
    for scu in peer.scus:
        for contributor in scu.contributors if scu.uid != NON_MATCHING and ends else ():
            for part in contributor.parts:
                middle = before[min(max(sum(part.span) // 2, 0), len(peer.text))]
                lines[min(bisect_right(ends, middle), len(ends) - 1)].add(scu.uid)
    return lines


def _on_ratings(ratings: Iterable[Rating], level: Level) -> Iterator[Judgements]:
    questions: dict[str, list[_Triple]] = defaultdict(list)
    for topic, summary, annotator, question, value in ratings:
        if level == "ratio" and value < 0:
            raise InputError(f"the ratio level takes no negative rating, such as {value:g}")
        if annotator != ADJUDICATOR:
            questions[question].append(((topic, summary), annotator, value))
    return (Judgements.of(question, level, own) for question, own in questions.items())

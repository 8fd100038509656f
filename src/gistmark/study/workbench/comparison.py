"""What several people annotated in a project, and how far they agree."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from gistmark.gold.marks import ADJUDICATOR
from gistmark.gold.pyramid import PeerAnnotation
from gistmark.gold.topic import Topic
from gistmark.measure.agreement.report import Settings
from gistmark.store.entries import MARKS, PEER
from gistmark.store.peers import Peers
from gistmark.store.project import Project
from gistmark.study.agreement import agreement
from gistmark.study.workbench.compared_marks import differences, partial_topic
from gistmark.study.workbench.compared_scus import ComparedPeer

_HAS = "EXISTS (SELECT 1 FROM entries WHERE sheet = sheets.id AND key {})"
_FINISHED, _PREDICTED = _HAS.format("= 'finished'"), _HAS.format("= 'predicted'")
_BEGUN = _HAS.format("NOT GLOB 'override:*'")
_TOO_FEW = "fewer than two have finished"


class _Progress:
    """Who has finished which subjects of one kind, found without reading anyone's work."""

    def __init__(self, project: Project, kind: str) -> None:
        self.people: dict[int, dict[str, bool]] = defaultdict(dict)
        self._gold: dict[int, str] = {}
        query = f"""SELECT subject, name, {_FINISHED}
            FROM sheets JOIN annotators ON annotators.id = annotator
            WHERE kind = ? AND {_BEGUN} AND NOT {_PREDICTED} ORDER BY subject, sheets.id"""
        for subject, name, finished in project.database.rows(query, kind):
            if name == ADJUDICATOR:
                self._gold[subject] = "finished" if finished else "begun"
            else:
                self.people[subject][name] = bool(finished)
        self.shared = [subject for subject, own in self.people.items() if len(own) > 1]

    def unfinished(self) -> Counter[str]:
        return Counter(n for own in self.people.values() for n, done in own.items() if not done)

    def row(self, subject: int, disagreements: int) -> dict[str, Any]:
        own = self.people[subject]
        finished = [name for name in own if own[name]]
        return {
            "id": subject,
            "finished": finished,
            "unfinished": [name for name in own if not own[name]],
            "disagreements": disagreements if len(finished) > 1 else None,
            "reason": None if len(finished) > 1 else _TOO_FEW,
            "gold": self._gold.get(subject, "none"),
        }


def shared_work(project: Project) -> dict[str, Any]:
    """The documents and peers that several people annotated, and whose work is unfinished."""
    with project.database.reading():
        marks, scus = _Progress(project, MARKS), _Progress(project, PEER)
        topics = _topics(project, marks.shared)
        facts = "SELECT topic, name, title FROM documents WHERE id = ?"
        described = {each: project.database.rows(facts, each)[0] for each in marks.shared}
        peers, peer_rows = Peers(project), []
        for summary in scus.shared:
            compared = ComparedPeer(project, peers, summary)
            scus.people[summary] = {n: state == "finished" for n, state in compared.states.items()}
            _, topic, author = peers.names(summary)
            row = scus.row(summary, len(compared.disagreements()))
            if not row["reason"] and len(compared.judges) < 2:
                row |= {"disagreements": None, "reason": "they annotated different texts"}
            peer_rows.append(row | {"name": author, "title": f"Peer {author}", "topic": topic})
    found = {number: differences(topic) for number, topic in topics.items()}
    documents = [
        marks.row(number, len(found[own][name]))
        | {"name": name, "title": title or name, "topic": topics[own].name}
        for number, (own, name, title) in described.items()
    ]
    on_documents, on_peers = marks.unfinished(), scus.unfinished()
    unfinished = [
        {"name": name, "documents": on_documents[name], "peers": on_peers[name]}
        for name in sorted(on_documents + on_peers)
    ]
    return {"documents": documents, "peers": peer_rows, "unfinished": unfinished}


def project_agreement(project: Project) -> list[dict[str, Any]]:
    with project.database.reading():
        topics, peers = _topics(project, _Progress(project, MARKS).shared), Peers(project)
        annotations = [
            annotation
            for summary in _Progress(project, PEER).shared
            for annotation in ComparedPeer(project, peers, summary).annotations()
        ]
        teams = project.teams()
    return _results(topics.values(), annotations, teams)


def compared_peer(project: Project, summary: int) -> dict[str, Any]:
    with project.database.reading():
        compared = ComparedPeer(project, Peers(project), summary)
        view, annotations = compared.view(), compared.annotations()
    results = _results((), annotations, {})
    return view | {"agreement": [each for each in results if each["measure"] != "importance"]}


def _results(
    topics: Iterable[Topic], peers: Iterable[PeerAnnotation], teams: dict[str, str]
) -> list[dict[str, Any]]:
    results = agreement(topics, peers, teams=teams, settings=Settings(details=True, pairs=True))
    return [each._asdict() for each in results]


def _topics(project: Project, documents: list[int]) -> dict[int, Topic]:
    """Documents with one annotator change no figure, so they are never read."""
    query, wanted = "SELECT topic FROM documents WHERE id = ?", set(documents)
    numbers = sorted({project.database.value(query, each) for each in documents})
    return {number: partial_topic(project, number, wanted) for number in numbers}

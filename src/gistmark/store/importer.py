"""Adds material to a project: all of it or none, and nothing twice."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import replace

from gistmark.errors import InputError, blame
from gistmark.formats.documents.plain_data import document_to_data
from gistmark.formats.material import Material
from gistmark.gold.joining import numbered_names, stands_alone
from gistmark.gold.marks import IMPORTED
from gistmark.gold.pyramid import PeerAnnotation, Pyramid
from gistmark.gold.topic import Summary, Topic, is_duc_name, project_key, topic_key
from gistmark.store import entries as kinds
from gistmark.store.database import digest_of, to_json
from gistmark.store.peers import peer_entries
from gistmark.store.project import Project
from gistmark.store.rules import check_sheet
from gistmark.store.sheets import Entries, Sheet
from gistmark.text.document import Document
from gistmark.text.resplit import resplit


class Importer:
    """Use inside one transaction."""

    def __init__(self, project: Project, annotator: str | None = None) -> None:
        self._project, self._database, self._annotator = project, project.database, annotator
        self._revision = 1 + (self._database.value("SELECT max(revision) FROM log") or 0)
        self.added: Counter[str] = Counter()
        self.topics: dict[int, None] = {}
        """Those that the material touched, in order."""

    def add(self, material: Material) -> None:
        for topic in _with_labelled_sentences(material.topics):
            with blame(topic.file):
                self._add_topic(topic, stands_alone(topic) and not material.named)
        for name, title, query in material.statements:
            self.describe(self._topic(name), title=title, query=query)
        for pyramid in material.pyramids:
            with blame(pyramid.file):
                number = self._pyramid_topic(pyramid.topic, pyramid)
                sheet = Sheet(kinds.PYRAMID, number, self._annotator or IMPORTED)
                self._fill(sheet, kinds.pyramid_entries(pyramid), "pyramids")
        for peer in material.peers:
            with blame(peer.file):
                self._add_peer(peer)
        self._add_ratings(material)
        self._order_update_sets()

    def describe(self, topic: int, replacing: bool = False, **facts: object) -> None:
        """Set a topic's columns where they are empty or, with `replacing`, in any case."""
        for column, value in facts.items():
            old = value and self._database.value(f"SELECT {column} FROM topics WHERE id = ?", topic)
            if value and old != value and (replacing or not old):
                self._database.rows(f"UPDATE topics SET {column} = ? WHERE id = ?", value, topic)
                self.added["topic details"] += 1

    def _topic(self, name: str) -> int:
        number = self._database.value("SELECT id FROM topics WHERE key = ?", project_key(name))
        if number is None:
            number = self._database.insert("topics", key=project_key(name), name=name)
            self.added["topics"] += 1
        self.topics[number] = None
        return int(number)

    def _add_topic(self, topic: Topic, alone: bool) -> None:
        if alone:
            topic = self._apart(topic)
        number = self._topic(topic.name)
        borrowed = not alone and topic.title in [each.title for each in topic.documents]
        self.describe(
            number, title="" if borrowed else topic.title, query=topic.query, genre=topic.genre
        )
        stored = {
            each.name: self._document(number, each, bool(topic.labels)) for each in topic.documents
        }
        if len(stored) < len(topic.documents):
            raise InputError(f"topic {topic.name} has two documents of one name")
        for kind, summaries in (("reference", topic.references), ("peer", topic.peers)):
            for summary in summaries:
                self._own_summary(number, kind, summary)
        for marking in topic.markings:
            sheet = Sheet(
                kinds.MARKS, stored[marking.document], self._annotator or marking.annotator
            )
            self._fill(sheet, kinds.marking_entries(marking), "markings")
        if topic.labels:
            units = topic.units
            labels = {
                (stored[units[p].document], units[p].index): each
                for p, each in topic.labels.items()
            }
            # D0631d2 is a second site's annotation of D0631d.
            again = (
                re.search(r"(?<=[a-z])\d$", topic.name, re.IGNORECASE)
                if is_duc_name(topic.name)
                else None
            )
            annotator = self._annotator or (f"{IMPORTED} {again[0]}" if again else IMPORTED)
            self._fill(
                Sheet(kinds.LABELS, number, annotator), kinds.label_entries(labels), "labelled sets"
            )

    def _apart(self, topic: Topic) -> Topic:
        """A document that only shares its name with another gets a topic of its own."""
        for name in numbered_names(topic.name):
            query = """SELECT documents.id FROM documents JOIN topics ON topics.id = topic
                WHERE key = ?"""
            held = [
                self._project.document(n) for (n,) in self._database.rows(query, project_key(name))
            ]
            if not held or any(_same_units(each, topic.documents[0]) for each in held):
                break
        return topic if name == topic.name else replace(topic, name=name)

    def _document(self, topic: int, document: Document, labelled: bool) -> int:
        for name in numbered_names(document.name):
            query = "SELECT id FROM documents WHERE topic = ? AND name = ?"
            if (number := self._database.value(query, topic, name)) is None:
                break
            held = self._project.document(number)
            if _same_units(held, document, labelled) or (not held.blocks and _is_sgml(document)):
                return int(number)
            if labelled:
                raise InputError(
                    f"the project holds {name} with other sentences than these labels are for; "
                    "import the documents and the .scu file in one command, into a new project"
                )
        self.added["documents"] += 1
        return self._database.insert(
            "documents",
            topic=topic,
            name=name,
            title=document.title,
            sentences=len(document.sentences),
            words=sum(len(sentence.split()) for sentence in document.sentence_texts),
            content=self._database.keep(document_to_data(replace(document, name=name))),
        )

    def _own_summary(self, topic: int, kind: str, summary: Summary) -> None:
        """Two summaries under one name are both kept."""
        for author in numbered_names(summary.author):
            query = "SELECT text FROM summaries WHERE topic = ? AND author = ?"
            held = self._database.value(query, topic, author)
            if held is None or "".join(held.split()) == "".join(summary.text.split()):
                self._summary(topic, author, summary.text, kind)
                return

    def _summary(self, topic: int, author: str, text: str | None, kind: str | None = None) -> int:
        kind = kind or ("reference" if re.fullmatch("[A-Z]", author) else "peer")
        query = "SELECT id, text FROM summaries WHERE topic = ? AND author = ?"
        number, held = next(iter(self._database.rows(query, topic, author)), (None, None))
        if number is None:
            number = self._database.insert("summaries", topic=topic, kind=kind, author=author)
        if held is None and text is not None:
            self._database.rows("UPDATE summaries SET text = ? WHERE id = ?", text, number)
            self.added[f"{kind}s"] += 1
        return int(number)

    def _pyramid_topic(self, name: str, pyramid: Pyramid) -> int:
        topic = self._topic(topic_key(name) if is_duc_name(topic_key(name)) else name)
        for reference in pyramid.references:
            self._summary(
                topic, reference.author, reference.body.of(pyramid.text).strip(), "reference"
            )
        return topic

    def _add_peer(self, peer: PeerAnnotation) -> None:
        summary = self._summary(self._pyramid_topic(peer.topic, peer.pyramid), peer.peer, peer.text)
        sheet = Sheet(kinds.PEER, summary, self._annotator or peer.annotator or IMPORTED)
        self._fill(sheet, peer_entries(peer, self._database.keep), "peer annotations")

    def _add_ratings(self, material: Material) -> None:
        sheets: defaultdict[tuple[str, str, str], Entries] = defaultdict(dict)
        for topic, summary, annotator, question, value in material.ratings:
            if sheets[topic, summary, annotator].setdefault(f"rating:{question}", value) != value:
                raise InputError(f"{annotator} rated {summary} of {topic} twice for {question}")
        for (topic, summary, annotator), entries in sheets.items():
            sheet = Sheet(
                kinds.RATINGS, self._summary(self._topic(topic), summary, None), annotator
            )
            held = self._project.sheets.read(sheet)
            if any(held.get(key, value) != value for key, value in entries.items()):
                raise InputError(
                    f"the project holds other ratings of {summary} in {topic} by {annotator}"
                )
            if new := {key: value for key, value in entries.items() if key not in held}:
                self._project.sheets.fill(sheet, new, self._revision)
                self.added["ratings"] += len(new)

    def _fill(self, sheet: Sheet, entries: Entries, what: str) -> None:
        digest, held = digest_of(to_json([sheet, entries])), self._project.sheets.read(sheet)
        if not entries or self._database.value("SELECT 1 FROM imported WHERE digest = ?", digest):
            return
        if held and _same_work(sheet, held, entries):
            return
        if held:
            raise InputError(
                f"the project holds other {what} of this by {sheet.annotator}, which stay as they "
                "are; import the file under another name with --annotator"
            )
        if sheet.kind != kinds.PYRAMID:  # Official ones break rules that edits must keep.
            check_sheet(self._project, sheet, entries)
        self._project.sheets.fill(sheet, entries, self._revision)
        self._database.insert("imported", digest=digest)
        self.added[what] += 1

    def _order_update_sets(self) -> None:
        rows = self._database.rows(
            "SELECT key, id FROM topics WHERE key GLOB 'D[0-9][0-9][0-9][0-9]-[A-C]'"
        )
        last: dict[str, int] = {}
        for key, number in sorted(rows):
            self.describe(number, replacing=True, follows=last.get(key[:5]))
            last[key[:5]] = number


def _same_work(sheet: Sheet, held: Entries, given: Entries) -> bool:
    """Whether only the names of entries differ, as after an export."""
    if sheet.kind != kinds.MARKS:
        return held == given
    return kinds.to_marking(held, "", "") == kinds.to_marking(given, "", "")


def _same_units(held: Document, given: Document, any_spacing: bool = False) -> bool:
    if any_spacing:
        return [*map(_squeezed, held.sentence_texts)] == [*map(_squeezed, given.sentence_texts)]
    return (held.text, held.sentences) == (given.text, given.sentences)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _is_sgml(document: Document) -> bool:
    return "sgml" in dict(document.facts).get("format", "").lower()


def _with_labelled_sentences(topics: list[Topic]) -> list[Topic]:
    """A .scu file and NIST's SGML hold the same documents. Labels need the former's sentences."""
    sources = {
        (project_key(topic.name), document.name): document
        for topic in topics
        for document in topic.documents
        if _is_sgml(document)
    }
    labelled, used = [], set()
    for topic in (each for each in topics if each.labels):
        keys = [(project_key(topic.name), document.name) for document in topic.documents]
        used.update(keys)
        documents = tuple(
            resplit(sources[key], own.sentence_texts) or replace(own, facts=sources[key].facts)
            if key in sources
            else own
            for key, own in zip(keys, topic.documents, strict=True)
        )
        labelled.append(replace(topic, documents=documents))
    rest = []
    for topic in (each for each in topics if not each.labels):
        key = project_key(topic.name)
        others = tuple(d for d in topic.documents if not (_is_sgml(d) and (key, d.name) in used))
        rest.append(
            topic if len(others) == len(topic.documents) else replace(topic, documents=others)
        )
    return labelled + rest

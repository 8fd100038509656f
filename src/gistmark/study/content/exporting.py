"""Writes a project's typed SCUs, outputs and judgements in the layouts that others read."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import orjson

from gistmark.errors import InputError
from gistmark.formats.lines import BLOCK
from gistmark.formats.names import safe_name
from gistmark.formats.scu_records import NUGGETIZER_WORDS
from gistmark.gold.checklist import CREDIT, Answer, Checklist
from gistmark.gold.pyramid import Scu
from gistmark.gold.topic import Topic
from gistmark.report.data import spreadsheet
from gistmark.runs.export import TopicFormat
from gistmark.store.checklists import checklists as checklists_in
from gistmark.store.exporting.exports import File, Piece
from gistmark.store.project import Project
from gistmark.study.content.sampling import credits_of
from gistmark.study.content.scores import is_complete, share_held

_JUDGEMENTS = "judgements.csv"
_JUDGEMENT_COLUMNS = ("id", "system", "scu", "judge", "present", "probability", "scu_text")


class JudgedTopic(NamedTuple):
    topic: Topic
    scus: tuple[Scu, ...]
    checklists: list[Checklist]
    ratings: dict[str, dict[str, list[float]]]
    """By system and question."""

    @property
    def labels(self) -> list[str]:
        return [scu.label for scu in self.scus]

    @property
    def source(self) -> str:
        return "\n\n".join(document.text for document in self.topic.documents)

    def only_reference(self, layout: str) -> str:
        """For the layouts of LitePyramid, in which one reference gives SCUs of one weight."""
        if len(self.topic.references) != 1 or len({scu.weight for scu in self.scus}) > 1:
            raise InputError(
                f"{layout} has one reference and no weights, unlike {self.topic.name}; "
                "give `format=table`"
            )
        return self.topic.references[0].text


class JudgedTopics:
    """Reads what a project holds of one topic at a time. Only the ratings are read at once."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._ratings: dict[str, dict[str, dict[str, list[float]]]] = defaultdict(dict)
        for rating in project.ratings():
            by_question = self._ratings[rating.topic].setdefault(rating.summary, {})
            by_question.setdefault(rating.question, []).append(rating.value)

    def of(self, topic: Topic) -> JudgedTopic | None:
        """None if it has no SCUs."""
        number = self._project.topic_id(topic.name)
        pyramid = self._project.pyramid(number)
        if not (pyramid and pyramid.scus):
            return None
        listed = list(checklists_in(self._project, number).values())
        return JudgedTopic(topic, pyramid.scus, listed, self._ratings.get(topic.name, {}))


def realsumm_files(project: Project, topics: Iterable[Topic]) -> Iterator[File]:
    if judged := list(filter(None, map(JudgedTopics(project).of, topics))):
        yield from _realsumm(judged)


def _json_lines(records: Iterable[dict[str, Any]]) -> bytes:
    return b"".join(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records)


def _verdicts(checklist: Checklist) -> list[Answer | None]:
    """These layouts have room for one answer, which a tie does not give."""
    verdicts: list[Answer | None] = []
    for index in range(len(checklist.scus)):
        leading = checklist.leading_answers(index)
        if len(leading) > 1:
            raise InputError(
                f"the judges are tied on SCU {index} of {checklist.system} on {checklist.topic}; "
                "adjudicate it, or give `format=table`, which keeps every judge's answers"
            )
        verdicts.append(leading[0] if leading else None)
    return verdicts


def _whole(number: float) -> float:
    """1 rather than 1.0."""
    return int(number) if number == int(number) else number


def _labels(checklist: Checklist) -> list[float]:
    return [_whole(CREDIT[verdict]) for verdict in _verdicts(checklist) if verdict]


def _realsumm(judged: Sequence[JudgedTopic]) -> Iterator[File]:
    def lines(texts: Iterable[str]) -> bytes:
        return "".join(" ".join(text.splitlines()) + "\n" for text in texts).encode()

    def tagged(reference: str) -> str:
        return " ".join(f"<t> {sentence} </t>" for sentence in reference.splitlines())

    yield "ids.txt", lines(entry.topic.name for entry in judged)
    if any(entry.source for entry in judged):
        yield "documents.txt", lines(entry.source for entry in judged)
    yield "references.txt", lines(tagged(entry.only_reference("REALSumm")) for entry in judged)
    scu_rows = ([label.replace("\t", " ") for label in entry.labels] for entry in judged)
    yield "SCUs.txt", lines(map("\t".join, scu_rows))
    by_system = defaultdict(list)
    for entry in judged:
        for checklist in entry.checklists:
            by_system[checklist.system].append(checklist)
    if len({safe_name(system).casefold() for system in by_system}) < len(by_system):
        raise InputError("two systems would have one file name; give `format=table`")
    for system, checklists in by_system.items():
        is_judged = any(checklist.answers for checklist in checklists)
        if len(checklists) < len(judged) or (is_judged and not all(map(is_complete, checklists))):
            raise InputError(
                f"REALSumm has no gaps, and {system} lacks some summaries or answers; "
                "give `format=table`"
            )
        name = safe_name(system)
        yield f"summaries/{name}.summary", lines(checklist.text for checklist in checklists)
        if is_judged:
            label_rows = (map(str, _labels(checklist)) for checklist in checklists)
            yield f"labels/{name}.label", lines(map("\t".join, label_rows))


def _rose(entry: JudgedTopic) -> Iterator[Piece]:
    record = {
        "example_id": entry.topic.name,
        "source": entry.source,
        "reference": entry.only_reference("RoSE"),
        "reference_acus": entry.labels,
        "system_outputs": {checklist.system: checklist.text for checklist in entry.checklists},
        "annotations": {
            checklist.system: _annotations(checklist, entry.ratings.get(checklist.system, {}))
            for checklist in entry.checklists
        },
    }
    yield Piece("rose.jsonl", _json_lines([record]))


def _annotations(checklist: Checklist, ratings: dict[str, list[float]]) -> dict[str, Any]:
    annotations: dict[str, Any] = {
        question: sum(values) / len(values) for question, values in ratings.items()
    }
    if is_complete(checklist):
        score = share_held([1] * len(checklist.scus), credits_of(checklist))
        if annotations.get("acu") != score:
            # It was worked out from another score.
            annotations.pop("normalized_acu", None)
        annotations |= {"acu": score, "acu_labels": _labels(checklist)}
    elif checklist.answers:
        raise InputError(
            f"RoSE has no gaps, and {checklist.system} lacks some answers on {checklist.topic}; "
            "give `format=table`"
        )
    return annotations


def _nuggetizer(entry: JudgedTopic) -> Iterator[Piece]:
    records = []
    about = {"qid": entry.topic.name, "query": entry.topic.query}
    if not entry.checklists:
        records.append(about | {"nuggets": _nuggets(entry.scus, [None] * len(entry.scus))})
    for checklist in entry.checklists:
        answer = {"run_id": checklist.system, "answer_text": checklist.text}
        records.append(about | answer | {"nuggets": _nuggets(entry.scus, _verdicts(checklist))})
    yield Piece("nuggets.jsonl", _json_lines(records))


def _nuggets(scus: Sequence[Scu], verdicts: Sequence[Answer | None]) -> list[dict[str, object]]:
    nuggets = []
    for scu, verdict in zip(scus, verdicts, strict=True):
        nugget: dict[str, object] = {"text": scu.label, "importance": scu.importance or "okay"}
        if scu.weight != 1:
            nugget["weight"] = _whole(scu.weight)
        if any(verdicts):
            nugget["assignment"] = NUGGETIZER_WORDS[verdict] if verdict else None
        nuggets.append(nugget)
    return nuggets


def _tables(entry: JudgedTopic) -> Iterator[Piece]:
    yield Piece("outputs.jsonl", _json_lines(_outputs(entry)))
    if rows := [row for checklist in entry.checklists for row in _answer_rows(checklist)]:
        yield Piece(_JUDGEMENTS, spreadsheet(_JUDGEMENT_COLUMNS, rows))


def _with_judgements_last(pieces: Iterable[Piece]) -> Iterator[File]:
    """An archive takes one file after the other, so the second waits on the disk."""
    header = spreadsheet(_JUDGEMENT_COLUMNS, [])
    with tempfile.TemporaryFile() as rows:
        for piece in pieces:
            if piece.name == _JUDGEMENTS:
                rows.write(piece.content.removeprefix(header))
            else:
                yield piece.name, piece.content
        if rows.tell():
            yield _JUDGEMENTS, header
        rows.seek(0)
        while block := rows.read(BLOCK):
            yield _JUDGEMENTS, block


def _outputs(entry: JudgedTopic) -> Iterator[dict[str, Any]]:
    shared: dict[str, Any] = {
        "references": [reference.text for reference in entry.topic.references],
        "scus": entry.labels,
        "weights": [_whole(scu.weight) for scu in entry.scus],
    }
    if any(scu.importance for scu in entry.scus):
        shared["importance"] = [scu.importance for scu in entry.scus]
    if any(scu.drafted for scu in entry.scus):
        shared["predicted"] = True
    if entry.source:
        shared["document"] = entry.source
    if not entry.checklists:
        yield {"id": entry.topic.name, **shared}
    for checklist in entry.checklists:
        output = {"system": checklist.system, "candidate": checklist.text}
        yield {"id": entry.topic.name, **output, **shared}


def _answer_rows(checklist: Checklist) -> Iterator[tuple[object, ...]]:
    """A drawn pair with no answer has a blank row, so that the sample is seen to be unfinished."""
    for index, scu in enumerate(checklist.scus):
        draw = checklist.draws[index] if checklist.draws else None
        probability = draw.probability if draw and draw.drawn else None
        credits: dict[str, float | None] = {
            judge: _whole(CREDIT[answer])
            for judge, answers in checklist.answers.items()
            if (answer := answers[index])
        }
        if probability and not credits:
            credits = {"": None}
        for judge, credit in credits.items():
            yield checklist.topic, checklist.system, index, judge, credit, probability, scu.label


CONTENT_FORMATS = {
    "table": TopicFormat(_tables, _with_judgements_last),
    "rose": TopicFormat(_rose),
    "nuggetizer": TopicFormat(_nuggetizer),
}

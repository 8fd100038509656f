"""Reads a project, a folder of DUC-style files or files of outputs as tasks."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gistmark.errors import InputError, InputWarning, blame
from gistmark.formats.columns import listing
from gistmark.formats.containers import is_corpus_file
from gistmark.formats.containers.realsumm import is_realsumm
from gistmark.formats.duc_scores import OfficialTable
from gistmark.gold.marks import ADJUDICATOR
from gistmark.gold.topic import is_duc_name, project_key, topic_key
from gistmark.measure.cases import Case, Entry, Who, as_lines
from gistmark.sources.arguments import Corpus, as_paths
from gistmark.sources.line_files import is_line_file
from gistmark.sources.material import gather
from gistmark.sources.output_files import read_outputs
from gistmark.sources.outputs import OutputColumns, Outputs
from gistmark.sources.projects import passing_project
from gistmark.sources.score_tables import GivenScore, read_score_table
from gistmark.store.project import Project, is_project
from gistmark.study.evaluation.model import EvaluationTask
from gistmark.text.language import is_masked


def set_name(topic: str) -> str:
    """The year and update set in a DUC or TAC name, such as 2007-A."""
    if not is_duc_name(topic):
        return "All topics"
    parts = re.fullmatch(r"D(?P<year>[01]\d)\d\d(?P<set>-[A-C])?", topic_key(topic))
    if not parts:
        return "All topics"
    return f"20{parts['year']}{parts['set'] or ''}"


def _task_name(topic: str) -> str:
    return re.sub(r"-[A-C]$", " update", set_name(topic))


class Loaded(NamedTuple):
    tasks: list[EvaluationTask]
    scores: list[GivenScore]
    """From tables of scores. They are joined once every system has its summaries."""


def load_tasks(
    source: Project | Corpus,
    columns: OutputColumns,
    ratings: Corpus | None = None,
    on_bad_record: Callable[[InputError], None] | None = None,
    adds_systems: bool = False,
) -> Loaded:
    tables = [] if ratings is None else [read_score_table(ratings, columns, of_people=True)]
    unused: list[str] = []
    if _is_outputs(source):
        outputs, more_tables = read_outputs(source, columns, on_bad_record, adds_systems)
        tasks = [from_outputs(outputs)]
        tables += more_tables
        unused += outputs.unused_columns
    else:
        tasks = from_project(source) if isinstance(source, Project) else _from_paths(source)
    scores = [score for table in tables for score in table.scores]
    unused += [column for table in tables for column in table.unused_columns]
    present = {score.measure for score in scores}.union(*(task.score_columns for task in tasks))
    for measure, column in columns.scores().items():
        if measure not in present:
            others = f"; these hold numbers: {listing(unused)}" if unused else ""
            raise InputError(f"there is no column {column} with scores of summaries{others}")
    _warn_of_unused(unused)
    return Loaded(tasks, scores)


def _is_outputs(source: Project | Corpus) -> bool:
    paths = as_paths(source)
    if paths is None:
        return not isinstance(source, Project)
    if len(paths) == 1 and is_realsumm(paths[0]):
        return True
    others = [path for path in paths if path.is_dir() or not is_corpus_file(path)]
    return not others or (len(paths) > 1 and all(map(is_line_file, others)))


def _from_paths(source: Corpus) -> list[EvaluationTask]:
    paths = as_paths(source) or []
    for path in paths:
        with blame(path):
            path.stat()
        if is_project(path):
            if len(paths) > 1:
                raise InputError("a project is evaluated alone; add systems with `systems`", path)
            with Project(path) as project:
                return from_project(project)
    return from_files(paths)


def from_project(project: Project) -> list[EvaluationTask]:
    tasks: dict[str, EvaluationTask] = {}

    def located(topic: str) -> tuple[EvaluationTask, Case]:
        task = tasks[_task_name(topic)]
        return task, task.cases[project_key(topic)]

    for topic in project.topics():
        name = topic_key(topic.name) if is_duc_name(topic.name) else topic.name
        case = Case(replace(topic, name=name, file=None), dict(topic.references))
        case.pyramid = project.pyramid(project.topic_id(topic.name))
        for author, text in topic.references:
            case.entries[Who(author, "reference")] = Entry([text])
        for author, text in topic.peers:
            case.entries.setdefault(Who(case.author(author).name, "system"), Entry([text]))
        task = tasks.setdefault(_task_name(name), EvaluationTask(_task_name(name)))
        task.cases[project_key(name)] = case
    for peer in sorted(project.peer_annotations(), key=lambda peer: peer.annotator != ADJUDICATOR):
        task, case = located(peer.topic)
        author = case.author(peer.peer).name
        if author not in case.annotations:
            case.annotations[author] = peer
        else:
            why = f"each summary counts once, and {case.topic.name} has an earlier annotation"
            task.leave_out(f"Peer annotations by {peer.annotator}", why)
    for rating in project.ratings():
        task, _ = located(rating.topic)
        task.ratings.append(rating)
    for checklist in project.checklists():
        task, _ = located(checklist.topic)
        task.checklists.append(checklist)
    return [tasks[name] for name in sorted(tasks)]


def from_files(paths: Sequence[Path]) -> list[EvaluationTask]:
    material = gather(paths, scores=True)
    with passing_project(material) as project:
        tasks = {task.name: task for task in from_project(project)}
    pieces = [(topic.name, topic.file) for topic in material.topics]
    pieces += [(pyramid.topic, pyramid.file) for pyramid in material.pyramids]
    pieces += [(peer.topic, peer.file) for peer in material.peers]
    for topic, file in pieces:
        task = tasks.get(_task_name(topic))
        if file and task:
            task.files.append(Path(file))
    if not tasks:
        return []
    for table in material.official:
        max(tasks.values(), key=partial(_fit, table)).official.append(table)
    for name, elements in material.elements:
        task = tasks.get(_task_name(name.topic))
        case = task.cases.get(project_key(name.topic)) if task else None
        if case:
            case.entry(case.author(name.author)).elements = elements
    for task in tasks.values():
        _leave_out_skipped(task, material.skipped)
    return list(tasks.values())


def _leave_out_skipped(task: EvaluationTask, skipped: Iterable[tuple[str, str]]) -> None:
    by_reason: dict[str, list[str]] = {}
    for file, reason in skipped:
        # The rest of the reason is advice for an import.
        by_reason.setdefault(reason.partition("; if")[0], []).append(Path(file).name)
    for reason, names in by_reason.items():
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        task.leave_out(", ".join(names[:5]) + more, reason)


def _fit(table: OfficialTable, task: EvaluationTask) -> tuple[int, int, float]:
    """Averages name no topic, so they go with the nearest files and then the likest systems."""
    topics = sum(project_key(score.topic) in task.cases for score in table.scores if score.topic)
    folders = {file.parent for file in task.files}
    depths = [
        len(Path(os.path.commonpath([folder.absolute(), table.file.absolute()])).parts)
        for folder in folders
    ]
    listed = {score.system for score in table.scores}
    known = {who.name for case in task.cases.values() for who in case.entries}
    known |= {rating.summary for rating in task.ratings}
    return topics, max(depths, default=0), len(listed & known) / len(listed | known)


def from_outputs(outputs: Outputs) -> EvaluationTask:
    if not outputs.cases:
        raise InputError("there is no record that can be evaluated")
    task = EvaluationTask("All topics", outputs.cases, plain=True, shelf=outputs.shelf)
    task.score_columns = outputs.score_columns
    if outputs.bad_records:
        task.notes.append(f"Bad records were left out: {outputs.bad_records:,} in all.")
    return task


def _warn_of_unused(columns: Iterable[str]) -> None:
    # `acu` is enough to name `annotations.acu`.
    names = list(dict.fromkeys(column.rpartition(".")[2] for column in columns))
    if names:
        warnings.warn(
            f"these columns hold numbers and were not used: {listing(names)}; name people's "
            "scores with `human`, and other scores with `metrics`",
            InputWarning,
            stacklevel=2,
        )


def mark_wordless(task: EvaluationTask) -> None:
    """A topic with too little text to tell goes with the task as a whole, as a file's topics do."""
    cases = task.cases.values()
    all_masked = is_masked(text for case in cases for text in islice(_sample(case), 1))
    for case in cases:
        case.wordless = all_masked or (not task.plain and is_masked(_sample(case)))


def _sample(case: Case) -> Iterator[str]:
    yield from (as_lines(text) for text in islice(case.references.values(), 2))
    yield from (unit.text for unit in islice(case.topic.units, 30))
    for entry in islice(case.entries.values(), 2):
        yield from map(as_lines, entry.texts)

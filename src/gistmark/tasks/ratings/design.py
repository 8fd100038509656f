"""Making a rating study: what the owner can choose, and the summaries that the choice gives."""

from __future__ import annotations

import secrets
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gistmark.errors import InputError
from gistmark.extract.baselines import Baseline, random_extract
from gistmark.extract.golds import GoldChoice
from gistmark.extract.oracle import Objective, best_extract
from gistmark.extract.result import Extract
from gistmark.extract.settings import OracleSearch
from gistmark.extract.summarising import choose, default_method
from gistmark.gold.ratings import QUESTIONS, SCALE, Question
from gistmark.gold.topic import Topic
from gistmark.signature import sign
from gistmark.store.entries import CORPUS, LABELS, MARKS, PEER
from gistmark.store.kinds.study import MOST_QUESTIONS, check_design
from gistmark.store.names import check_new_names, people
from gistmark.store.new_study import add_study
from gistmark.store.project import Project
from gistmark.store.studies import REFERENCE, Item
from gistmark.store.team import invited
from gistmark.store.texts import most_references, peer_authors, topic_headers
from gistmark.suggest.cleaning import without_datelines
from gistmark.suggest.combination import method_from
from gistmark.suggest.registry import NAMES, method_class
from gistmark.suggest.source import Source
from gistmark.text.units import Budget, whole_number

MOST_ITEMS = 5000
_ORACLE_SECONDS = 20
_NOT_SUMMARISERS = ("align", "trained")
"""These methods need a summary or a model to be given."""
_FIRST_REFERENCES = ("reference:1", "reference:2")
_WORDS = Budget("words", 100)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u2060\ufeff"))


@dataclass(frozen=True, slots=True)
class Design:
    topics: Sequence[int]
    systems: Sequence[str]
    raters: Sequence[str]
    name: str = ""
    sample: int | None = None
    """How many of the topics to draw."""
    seed: int = 0
    """Of the sample and the random baselines."""
    budget: Budget = _WORDS
    questions: Sequence[Question] = QUESTIONS
    scale: tuple[int, int] = SCALE


class SummaryToRate(NamedTuple):
    text: str
    author: str | None = None
    signature: str | None = None
    note: str | None = None


class RatedSystem(NamedTuple):
    group: str
    label: str
    make: Callable[[Topic, Design], SummaryToRate]


def _reference(index: int, topic: Topic, _: Design) -> SummaryToRate:
    if index >= len(topic.references):
        raise InputError("the topic has no such reference")
    author, text = sorted(topic.references)[index]
    return SummaryToRate(text, author)


def _peer(author: str, topic: Topic, _: Design) -> SummaryToRate:
    text = dict(topic.peers).get(author)
    if text is None:
        raise InputError("the topic has no summary by this peer")
    return SummaryToRate(text, author)


def _made(extract: Extract) -> SummaryToRate:
    return SummaryToRate(extract.text, signature=extract.signature, note=extract.reason)


def _oracle(objective: Objective, topic: Topic, design: Design) -> SummaryToRate:
    gold = GoldChoice().of(topic)
    return _made(best_extract(gold, design.budget, objective, time_limit=_ORACLE_SECONDS))


def _rouge_bound(topic: Topic, design: Design) -> SummaryToRate:
    from gistmark.extract.topic_rouge import best_rouge_extract

    if not topic.references:
        raise InputError("the topic has no reference")
    search = OracleSearch("rouge-2", design.budget, time_limit=_ORACLE_SECONDS)
    return _made(best_rouge_extract(topic, GoldChoice(), search))


def _random(kind: Baseline, topic: Topic, design: Design) -> SummaryToRate:
    return _made(random_extract(topic, GoldChoice().of(topic), design.budget, kind, design.seed, 1))


def _summary(name: str | None, topic: Topic, design: Design) -> SummaryToRate:
    source, budget = without_datelines(Source(topic)), design.budget
    method = method_from(name or default_method(source))
    text = " ".join(source.units[index].text for index in choose(source, method, budget))
    signature = sign("summary", method=method.name, budget=f"{budget.limit}-{budget.measure}")
    return SummaryToRate(
        text, signature=signature, note=None if text else f"no sentence fits in {budget}"
    )


def _systems(project: Project) -> dict[str, RatedSystem]:
    systems = {}
    for index in range(most_references(project)):
        label = f"{REFERENCE}{index + 1}"
        systems[f"reference:{index + 1}"] = RatedSystem(
            "References", label, partial(_reference, index)
        )
    systems |= {
        "oracle:msw": RatedSystem("Optimal extracts", "MSW", partial(_oracle, "total")),
        "oracle:musw": RatedSystem("Optimal extracts", "MUSW", partial(_oracle, "unique")),
        "oracle:rouge-2": RatedSystem("Optimal extracts", "ROUGE-2 bound", _rouge_bound),
        "random:weighted": RatedSystem(
            "Baselines", "Random, weighted", partial(_random, "weighted")
        ),
        "random:uniform": RatedSystem("Baselines", "Random, uniform", partial(_random, "uniform")),
        "method:default": RatedSystem("Summarisers", "Default summariser", partial(_summary, None)),
    }
    for name in NAMES:
        if name not in _NOT_SUMMARISERS:
            title = method_class(name).title
            systems[f"method:{name}"] = RatedSystem("Summarisers", title, partial(_summary, name))
    for author in peer_authors(project):
        systems[f"peer:{author}"] = RatedSystem("Peers", f"Peer {author}", partial(_peer, author))
    return systems


def _ticked_at_first(project: Project, systems: Collection[str]) -> list[str]:
    """Kennedy and Szpakowicz's study needs labels or marks. Without any, the peers are rated."""
    if any(map(project.sheets.of_kind, (LABELS, CORPUS, PEER, MARKS))):
        wanted = [*_FIRST_REFERENCES, "oracle:msw", "oracle:musw", "random:weighted"]
    else:
        wanted = [*_FIRST_REFERENCES, *(key for key in systems if key.startswith("peer:"))]
    return [key for key in wanted if key in systems]


def choices(project: Project, owner: str) -> dict[str, Any]:
    systems = _systems(project)
    return {
        "topics": [(topic.id, topic.name, topic.title) for topic in topic_headers(project)],
        "systems": [
            {"id": key, "group": system.group, "label": system.label}
            for key, system in systems.items()
        ],
        "ticked": _ticked_at_first(project, systems),
        "raters": list(dict.fromkeys([owner, *invited(project)])),
        "questions": QUESTIONS,
        "scale": SCALE,
        "mostQuestions": MOST_QUESTIONS,
    }


def uniform(text: str) -> str:
    """One paragraph with single spaces, since layout can give a system away."""
    visible = text.translate(_INVISIBLE).replace("\u200b", " ")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _topics(design: Design) -> list[int]:
    topics = sorted(set(design.topics))
    if design.sample is None:
        return topics
    if not 0 < design.sample <= len(topics):
        raise InputError(f"a sample of {design.sample} cannot be drawn from {len(topics)} topics")
    drawn = np.random.default_rng(design.seed).choice(topics, design.sample, replace=False)
    return sorted(drawn.tolist())


def make_study(project: Project, design: Design, by: str) -> int:
    """Write every summary, freeze them in a new study, and give its number."""
    check_design(design.questions, design.scale, design.raters)
    check_new_names(design.raters, [by, *people(project)])
    whole_number("the seed", design.seed)
    whole_number("the length", design.budget.limit, 1)
    offered, topics = _systems(project), _topics(design)
    if unknown := [key for key in design.systems if key not in offered]:
        raise InputError(f"there is no summary called {unknown[0]:.60}")
    systems = {key: offered[key] for key in design.systems}
    if not 0 < len(topics) * len(systems) <= MOST_ITEMS:
        raise InputError(f"choose topics and summaries that give 1 to {MOST_ITEMS:,} texts to rate")
    items, notes = _written(project, design, topics, systems)
    if not items:
        raise InputError(f"none of these summaries can be made: {notes[0]['reason']}")
    definition = {
        "name": design.name.strip(),
        "questions": [[name.strip(), told.strip()] for name, told in design.questions],
        "scale": list(design.scale),
    }
    with project.database.writing():
        contents = {
            "systems": [system.label for system in systems.values()],
            "items": [list(item._replace(text=project.database.keep(item.text))) for item in items],
            "notes": notes,
            "seed": design.seed,
            "budget": str(design.budget),
        }
        return add_study(project, definition, contents, design.raters, by)


def _written(
    project: Project, design: Design, topics: list[int], systems: dict[str, RatedSystem]
) -> tuple[list[Item], list[dict[str, Any]]]:
    """Each system's summary of each topic, and notes on those that fell short or are missing."""
    items, notes = [], []
    for number in topics:
        topic = project.topic(number)
        for key, system in systems.items():
            try:
                made = system.make(topic, design)
            except InputError as error:
                made = SummaryToRate("", note=error.cause)
            text = uniform(made.text)
            if text:
                item = Item(
                    key=secrets.token_hex(8),
                    topic=number,
                    topic_name=topic.name,
                    system=system.label,
                    author=made.author or key,
                    text=text,
                    signature=made.signature,
                )
                items.append(item)
            if made.note or not text:
                why = made.note or "the summary is empty"
                notes.append(
                    {"topic": topic.name, "system": system.label, "reason": why, "made": bool(text)}
                )
    return items, notes

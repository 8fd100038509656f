"""What is evaluated, and with which settings."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, get_args

from gistmark.errors import InputError, one_of
from gistmark.formats.duc_scores import OfficialTable
from gistmark.gold.checklist import Checklist
from gistmark.gold.ratings import Rating
from gistmark.measure.cases import Case, Entry, Who
from gistmark.measure.protocol import Measure, check_declaration
from gistmark.measure.rouge.measures import ELEMENTS, FIGURES, parse_measures
from gistmark.measure.shelf import Shelf
from gistmark.runs.runner import Run
from gistmark.sources.arguments import Corpus
from gistmark.suggest.method import Method
from gistmark.text.tokeniser import Profile
from gistmark.text.units import whole_number

MOST_DRAWS = 100_000


class SystemAverage(NamedTuple):
    """A score that came for a system as a whole, with no value for each topic."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(slots=True)
class EvaluationTask:
    """Topics on which a name means one system: DUC numbers its systems anew for each task."""

    name: str
    cases: dict[str, Case] = field(default_factory=dict)
    plain: bool = False
    """Whether it is a file of outputs, rather than a project or files of NIST's kind."""
    files: list[Path] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)
    checklists: list[Checklist] = field(default_factory=list)
    official: list[OfficialTable] = field(default_factory=list)
    score_columns: dict[str, None] = field(default_factory=dict)
    """The names of the measures that were read from columns, such as `human:acu`."""
    averages: dict[str, dict[Who, SystemAverage]] = field(default_factory=dict)
    """By the measure's name."""
    words: int | None = None
    figure: str = "f"
    """Of ROUGE."""
    measures: dict[str, Measure] = field(default_factory=dict)
    """Those that gave some value, by name."""
    left_out: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    """By what was left out and why, the topics concerned; none means all."""
    notes: list[str] = field(default_factory=list)
    shelf: Shelf | None = None
    """Where a file of outputs has its texts. A project's are in memory."""

    def shelved(self, entry: Entry) -> Entry:
        """For a summary that joins the task later."""
        if self.shelf:
            entry.shelve(self.shelf)
        return entry

    def way_to_run(self, run: Run) -> Run:
        """A project's topics are few and heavy, so sending them to workers seldom pays."""
        return run if self.plain else run.alone_unless_asked()

    def leave_out(self, what: str, why: str, case: Case | None = None) -> None:
        topics = self.left_out.setdefault((what, why), [])
        if case:
            topics.append(case.topic.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class EvaluationSettings:
    """The options of `gistmark.evaluate`, which describes them."""

    words: int | None = None
    characters: int | None = None
    sentences: int | None = None
    score_columns: Sequence[str] = ()
    methods: Mapping[str, Method] = field(default_factory=dict)
    methods_hold_code: bool = False
    """Whether any of them came as an object or a function, rather than by name."""
    metrics: Sequence[Measure] = ()
    judgements: Corpus | None = None
    measures: str | None = None
    figure: str | None = None
    profile: str = "default"
    stem: bool | None = None
    stop_words: bool | Collection[str] = False
    language: str | None = None
    segmented: bool | None = None
    combine: str | None = None
    jackknife: bool | None = None
    parser: str | None = None
    match: bool = False
    model: str | None = None
    llm: str | None = None
    llm_url: str | None = None
    run: Run = field(default_factory=Run)
    draws: int = 1000
    resamples: int = 1000
    confidence: float = 0.95
    seed: int = 0

    def __post_init__(self) -> None:
        one_of("figure", self.figure or "f", FIGURES)
        one_of("profile", self.profile, get_args(Profile))
        if not 0.5 <= self.confidence <= 0.999:
            raise InputError(f"the confidence must be from 0.5 to 0.999, not {self.confidence}")
        if whole_number("draws", self.draws, 1) > MOST_DRAWS:
            raise InputError(f"there can be at most {MOST_DRAWS:,} draws")
        limits = {"words": self.words, "characters": self.characters, "sentences": self.sentences}
        given = [
            whole_number(name, limit, 1) for name, limit in limits.items() if limit is not None
        ]
        if len(given) > 1:
            raise InputError("give only one of `words`, `characters` and `sentences`")
        if isinstance(self.stop_words, str):
            raise InputError("stop_words must be True, or a list of words")
        whole_number("resamples", self.resamples)
        whole_number("seed", self.seed)
        named = () if self.measures is None else parse_measures(self.measures, self.profile)
        if any(measure.kind == ELEMENTS for measure in named):
            raise InputError("Basic Elements come from BE files or with `parser`, not `measures`")
        for metric in self.metrics:
            check_declaration(metric)

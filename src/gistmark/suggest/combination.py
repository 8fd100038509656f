"""Several methods as one: by weights, by vote, or by Orăsan's union."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from typing_extensions import TypedDict

from gistmark.arrays import Floats
from gistmark.errors import InputError
from gistmark.shapes import fault_in
from gistmark.suggest.cues import Cues
from gistmark.suggest.method import (
    DIM,
    HIGHLIGHT,
    Method,
    Parameter,
    ScoredTerms,
    Suggestion,
    Verdicts,
    parameter,
    verdicts,
)
from gistmark.suggest.overlap import QueryOverlap, TitleOverlap
from gistmark.suggest.pooled import PooledSuggestions
from gistmark.suggest.position import Position
from gistmark.suggest.ranking import (
    highlight_threshold,
    normalised,
    ranked_verdicts,
    ranks,
    skippable,
)
from gistmark.suggest.registry import method_class
from gistmark.suggest.source import Source
from gistmark.suggest.tags import Tags
from gistmark.suggest.terms import TermWeights

WEIGHT = Parameter("weight", "number", 1.0, "How much this method counts.", 0, 100, 0.5)


class _CombinationData(TypedDict, total=False):
    """Any other key is a parameter. Values are checked by the parameters that they are for."""

    methods: dict[str, dict[str, Any]]
    weights: dict[str, Any]


class Member(NamedTuple):
    method: Method
    weight: float = 1.0


@dataclass(frozen=True)
class Combination(Method):
    """Lets several methods decide together."""

    name = "combination"
    title = "Combination"

    members: tuple[Member, ...] = ()
    rule: str = parameter(
        "choice",
        "weights",
        "weights adds up the methods' scores; vote sets those that highlight against those that "
        "dim; union highlights what any highlights, and dims the rest of what any dims.",
        choices=("weights", "vote", "union"),
    )
    highlight: float = highlight_threshold(0.9)
    dim: float = parameter(
        "number", 0.1, "With weights, the share of a long document's words to dim.", 0, 1, 0.01
    )
    long: int = parameter(
        "integer", 0, "A document with fewer words than this is dimmed less.", 0, 50_000, 500
    )
    scale: str = parameter(
        "choice",
        "range",
        "How each method's scores are brought to 0 to 1: by their range, or by their rank.",
        choices=("range", "rank"),
    )
    votes_for: float = parameter(
        "number", 1, "In a vote, the lead that highlights a sentence.", 0.1, 20, 0.1
    )
    votes_against: float = parameter(
        "number", 1, "In a vote, the lead that dims a sentence.", 0.1, 20, 0.1
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        members: dict[str, Member] = {}
        for method, weight in self.members:
            if method.name in members:
                raise InputError(f"{method.name} is in the combination twice")
            named = WEIGHT._replace(name=f"the weight of {method.name}")
            members[method.name] = Member(method, named.read(weight))
        object.__setattr__(self, "members", tuple(members.values()))

    def each(self, source: Source) -> dict[str, Suggestion]:
        """Each member's own suggestion. Only those whose parameters changed are run again."""
        latest: dict[str, tuple[Method, Suggestion]] = source.remember("members", dict)
        suggestions = {}
        for method, _ in self.members:
            last_run, suggestion = latest.get(method.name, (None, None))
            if suggestion is None or last_run != method:
                suggestion = method.suggest(source)
                latest[method.name] = (method, suggestion)
            suggestions[method.name] = suggestion
        return suggestions

    def suggest(self, source: Source) -> Suggestion:
        """A summariser asks twice: to choose, and to explain."""
        latest: list[tuple[Combination, Suggestion]] = source.remember("combination", list)
        for combination, suggestion in latest:
            if combination == self:
                return suggestion
        suggestion = self._combined(source)
        latest[:] = [(self, suggestion)]
        return suggestion

    def _combined(self, source: Source) -> Suggestion:
        suggestions = self.each(source)
        pooled = PooledSuggestions(
            units=len(source),
            suggestions=suggestions,
            weights={method.name: weight for method, weight in self.members},
            scale=ranks if self.scale == "rank" else normalised,
        )
        scores, decided = self._decide(source, pooled)
        titles = {method.name: method.title for method, _ in self.members}

        def reason(unit: int) -> str:
            verdict = int(decided[unit])
            if self.rule == "weights":
                names = pooled.pulling(unit, verdict)
            else:
                names = pooled.agreeing(unit, verdict) or pooled.pulling(unit, verdict)
            low = " (low)" if self.rule == "weights" and verdict == DIM else ""
            parts = (f"{titles[name]}{low}: {suggestions[name].reason(unit)}" for name in names)
            return "; ".join(parts) or "no method is in use"

        def terms() -> ScoredTerms:
            return next((member.terms for member in suggestions.values() if member.terms), ())

        return Suggestion(scores, decided, reason, pooled.spans(), terms)

    def _decide(self, source: Source, pooled: PooledSuggestions) -> tuple[Floats, Verdicts]:
        """The scores and verdicts, by this combination's rule."""
        scores = pooled.mean_scores()
        if self.rule == "weights":
            high = ranked_verdicts(source, scores, self.highlight, dim=0) == HIGHLIGHT
            low = skippable(source, scores, self.dim, self.long)
            return scores, verdicts(highlight=high, dim=low)
        # Under the other rules, the weighted scores only break ties.
        ayes, noes = pooled.votes(HIGHLIGHT), pooled.votes(DIM)
        if self.rule == "union":
            decided = verdicts(highlight=ayes > 0, dim=noes > 0)
            return decided + scores / 2, decided
        lead = (ayes - noes).round(9)
        decided = verdicts(highlight=lead >= self.votes_for, dim=-lead >= self.votes_against)
        closest_leads = np.diff(np.unique(lead)).min(initial=1)
        return lead + scores * closest_leads / 2, decided

    @property
    def changed(self) -> dict[str, Any]:
        """Also the members and what was changed in them, named as settings are."""
        changed = super().changed
        for method, weight in self.members:
            changed[f"{method.name}.weight"] = weight
            changed |= {f"{method.name}.{name}": value for name, value in method.changed.items()}
        return changed

    def to_data(self) -> dict[str, Any]:
        """As JSON. A member lists only the parameters that differ from its defaults."""
        return {
            "methods": {
                method.name: {name: _plain(value) for name, value in method.changed.items()}
                for method, _ in self.members
            },
            "weights": {method.name: weight for method, weight in self.members},
            **{declared.name: getattr(self, declared.name) for declared in self.parameters()},
        }

    @classmethod
    def from_data(cls, data: Any) -> Combination:
        """From what `to_data` gives."""
        fault = fault_in(data, _CombinationData, allow_extra=True)
        if fault:
            raise InputError(f"a combination and its parts must be names with values ({fault})")
        settings = dict(data)
        methods = settings.pop("methods", {})
        weights = settings.pop("weights", {})
        for name in weights:
            if name not in methods:
                raise InputError(f"there is a weight for {name}, which is not among the methods")
        members = tuple(
            Member(_method_from_data(name, values), weights.get(name, 1))
            for name, values in methods.items()
        )
        return replace(cls.from_values(settings), members=members)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, str | int | float | None) else str(value)


def _method_from_data(name: str, values: Mapping[str, Any]) -> Method:
    """The data may come from a page, so it cannot name a file."""
    kind = method_class(name)
    for declared in kind.parameters():
        if declared.kind == "path" and values.get(declared.name) is not None:
            raise InputError(f"{name}.{declared.name} can be set only from Python or a command")
    return kind.from_values(values)


def method_from(spec: str | Method, settings: Mapping[str, Any] | None = None) -> Method:
    """The method that a name, `default` or a list such as `terms:2,position` stands for.

    A setting is named `parameter` or `method.parameter`; `method.weight` is a member's weight.
    """
    method = spec if isinstance(spec, Method) else _named(spec)
    members = method.members if isinstance(method, Combination) else ()
    values: dict[str, dict[str, Any]] = {member.method.name: {} for member in members}
    values[method.name] = {}
    for key, value in (settings or {}).items():
        owner, _, name = key.rpartition(".")
        if owner and owner not in values:
            raise InputError(f"{key} is for a method that is not in use: {', '.join(values)}")
        values[owner or method.name][name] = value
    if isinstance(method, Combination):
        changed = [_member_with(member, values[member.method.name]) for member in members]
        method = replace(method, members=tuple(changed))
    return _with(method, values[method.name])


def _member_with(member: Member, values: Mapping[str, Any]) -> Member:
    parameters = {name: value for name, value in values.items() if name != "weight"}
    return Member(_with(member.method, parameters), values.get("weight", member.weight))


def _with(method: Method, values: Mapping[str, Any]) -> Method:
    method.check_names(values)
    return replace(method, **values) if values else method


def _named(spec: object) -> Method:
    if not isinstance(spec, str):
        raise InputError(f"a method is a name such as terms, not {spec!r:.40}")
    if spec.strip().lower() == "default":
        return DEFAULT
    members = []
    for part in spec.lower().split(","):
        name, colon, weight = part.partition(":")
        method = method_class(name.strip())()
        # The combination reads a typed weight, and refuses a wrong one.
        members.append(Member(method, weight if colon else 1))  # type: ignore[arg-type]
    combination = Combination(tuple(members))
    if not any(weight for _, weight in combination.members):
        raise InputError("at least one method needs a weight above 0")
    return combination if len(members) > 1 else members[0].method


DEFAULT = Combination(
    members=(
        # Scores are per word, since dimming should save many words for each sentence that it risks.
        Member(TermWeights(average=True)),
        Member(TitleOverlap(average=True)),
        Member(QueryOverlap(average=True)),
        Member(Cues()),
        Member(Tags()),
        Member(Position(sections=2), weight=0.5),
    ),
    scale="rank",
    dim=0.44,
    long=8000,
)
"""What the workbench highlights and dims with."""

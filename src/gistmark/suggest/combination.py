"""Several methods as one: by weights, by vote, or by Orăsan's union."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from gistmark.errors import InputError
from gistmark.suggest.method import (
    DIM,
    HIGHLIGHT,
    NONE,
    Method,
    Parameter,
    Suggestion,
    parameter,
    verdicts,
)
from gistmark.suggest.ranking import (
    highlight_threshold,
    normalised,
    ranked_verdicts,
    ranks,
    skippable,
)
from gistmark.suggest.registry import method_class
from gistmark.suggest.source import Source
from gistmark.suggest.words import LazySpans, joined

WEIGHT = Parameter("weight", "number", 1.0, "How much this method counts.", 0, 100, 0.5)
# How far from the usual a scaled score must be to count as a reason.
_TELLING = 0.15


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
            known = latest.get(method.name)
            if known is None or known[0] != method:
                known = latest[method.name] = (method, method.suggest(source))
            suggestions[method.name] = known[1]
        return suggestions

    def suggest(self, source: Source) -> Suggestion:
        each = self.each(source)
        weights = {method.name: weight for method, weight in self.members if weight}
        scaled = ranks if self.scale == "rank" else normalised
        shares = {name: weight * scaled(each[name].scores) for name, weight in weights.items()}
        nothing = np.zeros(len(source))
        scores = sum(shares.values(), nothing) / (sum(weights.values()) or 1)
        ayes, noes = (
            sum((w * (each[name].verdicts == side) for name, w in weights.items()), nothing)
            for side in (HIGHLIGHT, DIM)
        )
        if self.rule == "weights":
            high = ranked_verdicts(source, scores, self.highlight, 0) == HIGHLIGHT
            decided = verdicts(high, skippable(source, scores, self.dim, self.long))
        elif self.rule == "vote":
            lead = (ayes - noes).round(9)
            decided = verdicts(lead >= self.votes_for, -lead >= self.votes_against)
            # The weighted scores only break ties.
            scores = lead + scores * np.diff(np.unique(lead)).min(initial=1) / 2
        else:
            decided = verdicts(ayes > 0, noes > 0)
            scores = decided + scores / 2

        # The median, since what a method says of most sentences explains none of them.
        usual = {name: np.sort(own)[len(own) // 2] for name, own in shares.items() if len(own)}
        titles = {method.name: method.title for method, _ in self.members}

        def reason(unit: int) -> str:
            side = int(decided[unit])
            names = [name for name in weights if each[name].verdicts[unit] not in (NONE, -side)]
            if self.rule == "weights" or not names:
                pull = {name: (shares[name][unit] - usual[name]) * (side or 1) for name in weights}
                strongest = sorted(pull, key=pull.__getitem__, reverse=True)[:3]
                names = [name for name in strongest if pull[name] > _TELLING * weights[name]]
                names = names or strongest[:1]
            low = " (low)" if self.rule == "weights" and side == DIM else ""
            parts = (f"{titles[name]}{low}: {each[name].reason(unit)}" for name in names)
            return "; ".join(parts) or "no method is in use"

        underlined = [each[name].spans for name in weights]
        spans = LazySpans(
            sorted(set().union(*underlined)),
            lambda unit: joined(span for own in underlined for span in own.get(unit, ())),
        )
        terms = next((own.terms for own in each.values() if own.terms), ())
        return Suggestion(scores, decided, reason, spans, terms)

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
            **{each.name: getattr(self, each.name) for each in self.parameters()},
        }

    @classmethod
    def from_data(cls, data: Any) -> Combination:
        """The data may come from a page, so it cannot name a file."""
        own = dict(_mapping("a combination", data))
        methods, weights = (_mapping(key, own.pop(key, {})) for key in ("methods", "weights"))
        for name in weights.keys() - methods.keys():
            raise InputError(f"there is a weight for {name}, which is not among the methods")
        members = []
        for name, values in methods.items():
            kind, values = method_class(name), _mapping(f"the parameters of {name}", values)
            for each in kind.parameters():
                if each.kind == "path" and values.get(each.name) is not None:
                    raise InputError(f"{name}.{each.name} can be set only from Python or a command")
            members.append(Member(kind.from_values(values), weights.get(name, 1)))
        return replace(cls.from_values(own), members=tuple(members))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, str | int | float | None) else str(value)


def _mapping(what: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be names with values, not {value!r:.40}")
    return value


def method_from(spec: str | Method, settings: Mapping[str, Any] | None = None) -> Method:
    """The method that a name, `default` or a list such as `terms:2,position` stands for.

    A setting is named `parameter` or `method.parameter`; `method.weight` is a member's weight.
    """
    method = spec if isinstance(spec, Method) else _named(spec)
    members = method.members if isinstance(method, Combination) else ()
    values: dict[str, dict[str, Any]] = {each.method.name: {} for each in members}
    values[method.name] = {}
    for key, value in (settings or {}).items():
        owner, _, name = key.rpartition(".")
        if owner and owner not in values:
            raise InputError(f"{key} is for a method that is not in use: {', '.join(values)}")
        values[owner or method.name][name] = value
    if isinstance(method, Combination):
        weights = [values[each.name].pop("weight", weight) for each, weight in members]
        changed = [_with(each, values[each.name]) for each, _ in members]
        method = replace(method, members=tuple(map(Member, changed, weights)))
    return _with(method, values[method.name])


def _with(method: Method, values: Mapping[str, Any]) -> Method:
    if unknown := values.keys() - {each.name for each in method.parameters()}:
        method.from_values(dict.fromkeys(unknown))  # Refuses them, and lists the right names.
    return replace(method, **values) if values else method


def _named(spec: object) -> Method:
    if not isinstance(spec, str):
        raise InputError(f"a method is a name such as terms, not {spec!r:.40}")
    if spec.strip().lower() == "default":
        return DEFAULT
    members = []
    for part in spec.lower().split(","):
        name, colon, weight = part.partition(":")
        members.append(Member(method_class(name.strip())(), weight if colon else 1))  # type: ignore[arg-type]
    combination = Combination(tuple(members))
    if not any(weight for _, weight in combination.members):
        raise InputError("at least one method needs a weight above 0")
    return combination if len(members) > 1 else members[0].method


DEFAULT = Combination.from_data(
    {
        # Scores are per word, since dimming should save many words for each sentence that it risks.
        "methods": {
            "terms": {"average": True},
            "title": {"average": True},
            "query": {"average": True},
            "cues": {},
            "tags": {},
            "position": {"sections": 2},
        },
        "weights": {"position": 0.5},
        "scale": "rank",
        "dim": 0.44,
        "long": 8000,
    }
)
"""What the workbench highlights and dims with."""

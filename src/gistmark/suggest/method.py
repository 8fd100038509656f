"""The one protocol of all methods. Options, forms, combinations and tuning come from it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gistmark.arrays import Flags, Floats
from gistmark.errors import InputError, one_of
from gistmark.text.document import Span
from gistmark.text.units import Budget

if TYPE_CHECKING:
    from gistmark.suggest.source import Source

DIM, NONE, HIGHLIGHT = -1, 0, 1
Verdicts = NDArray[np.int8]
ScoredTerms = Sequence[tuple[str, float]]
Kind = Literal["number", "integer", "flag", "choice", "list", "text", "path"]


class Parameter(NamedTuple):
    """A `list` holds words or phrases. A `path` can be set from Python or a command, not a page."""

    name: str
    kind: Kind
    default: Any
    help: str
    low: float | None = None
    high: float | None = None
    step: float | None = None
    choices: tuple[str, ...] = ()

    def read(self, value: Any) -> Any:
        """Check a value from Python, from JSON or as typed."""
        if value is None and self.default is None:
            return None
        if self.kind in ("number", "integer"):
            return self._number(value)
        if self.kind == "flag":
            spelled = str(value).lower()
            one_of(self.name, spelled, ("true", "false", "yes", "no"))
            return spelled in ("true", "yes")
        if self.kind == "list":
            return self._list(value)
        if self.kind == "choice":
            one_of(self.name, str(value).lower(), self.choices)
            return str(value).lower()
        if self.kind == "text" and not isinstance(value, str):
            raise InputError(f"{self.name} must be text, not {value!r:.40}")
        return value

    def _list(self, value: Any) -> tuple[str, ...]:
        items = value
        if isinstance(value, str):
            # A list with an item a line may have commas in its items.
            items = value.split("\n" if "\n" in value else ",")
        if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
            raise InputError(f"{self.name} must be a list of words or phrases")
        return tuple(item.strip() for item in items if item.strip())

    def _number(self, value: Any) -> float:
        try:
            number = float(value.replace(",", ".") if isinstance(value, str) else value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        assert self.low is not None
        assert self.high is not None
        if not self.low <= number <= self.high or (self.kind == "integer" and number % 1):
            what = "a whole number" if self.kind == "integer" else "a number"
            raise InputError(
                f"{self.name} must be {what} from {self.low:g} to {self.high:g}, not {value!r:.40}"
            )
        return int(number) if self.kind == "integer" else number


def parameter(
    kind: Kind, default: Any, help: str, *limits: float, choices: Sequence[str] = ()
) -> Any:
    """Declare a field of a method. A number's limits are its lowest, highest and step."""
    declared = Parameter("", kind, default, help, *limits)  # type: ignore[arg-type]
    return field(default=default, metadata={"parameter": declared._replace(choices=tuple(choices))})


class Suggestion:
    """`verdicts` and `terms` may be given as functions, since a summary needs neither."""

    def __init__(
        self,
        scores: Floats,
        verdicts: Verdicts | Callable[[], Verdicts],
        reason: Callable[[int], str],
        spans: Mapping[int, Sequence[Span]] | None = None,
        terms: ScoredTerms | Callable[[], ScoredTerms] = (),
    ) -> None:
        self.scores = scores
        """Per unit; higher is better. Only their order and spread matter."""
        self.reason = reason
        """Why a unit has its score and verdict, in a few plain words."""
        self.spans = {} if spans is None else spans
        """Per unit, phrases to underline, as spans of its document."""
        self._verdicts = verdicts
        self._terms = terms

    @cached_property
    def verdicts(self) -> Verdicts:
        return self._verdicts() if callable(self._verdicts) else self._verdicts

    @cached_property
    def terms(self) -> ScoredTerms:
        """The scored terms, best first, each as a word of the text; ignored ones are listed too."""
        return self._terms() if callable(self._terms) else self._terms


def verdicts(highlight: Flags | bool, dim: Flags | bool) -> Verdicts:
    return np.where(highlight, HIGHLIGHT, np.where(dim, DIM, NONE)).astype(np.int8)


@dataclass(frozen=True)
class Method:
    """A subclass is a frozen dataclass whose docstring says, for a user, what it does."""

    name: ClassVar[str]
    title: ClassVar[str]

    def __post_init__(self) -> None:
        for declared in self.parameters():
            object.__setattr__(self, declared.name, declared.read(getattr(self, declared.name)))

    def suggest(self, source: Source) -> Suggestion:
        raise NotImplementedError

    def select(self, source: Source, budget: Budget) -> list[int] | None:
        """For a method that chooses a set as a whole. Otherwise the best scores are taken."""
        return None

    @classmethod
    def parameters(cls, genre: str = "") -> list[Parameter]:
        """A method whose defaults depend on the genre declares None, and gives them here."""
        return list(cls._declared())

    @classmethod
    @cache
    def _declared(cls) -> list[Parameter]:
        return [
            attribute.metadata["parameter"]._replace(name=attribute.name)
            for attribute in fields(cls)
            if "parameter" in attribute.metadata
        ]

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        cls.check_names(values)
        return cls(**values)

    @classmethod
    def check_names(cls, names: Iterable[str]) -> None:
        """Refuse a name that is no parameter of this method."""
        allowed = [declared.name for declared in cls.parameters()]
        for name in names:
            if name not in allowed:
                listed = ", ".join(allowed) or "none"
                raise InputError(f"{cls.name} has no parameter {name}, only: {listed}")

    @property
    def changed(self) -> dict[str, Any]:
        """The parameters that differ from their defaults."""
        return {
            declared.name: getattr(self, declared.name)
            for declared in self.parameters()
            if getattr(self, declared.name) != declared.default
        }

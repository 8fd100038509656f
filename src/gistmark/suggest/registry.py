"""The methods by name. Each loads when it is first used."""

from __future__ import annotations

from importlib import import_module

from gistmark.errors import one_of
from gistmark.suggest.method import Method

_HOMES = {
    "terms": "terms.TermWeights",
    "cues": "cues.Cues",
    "position": "position.Position",
    "length": "length.Length",
    "tags": "tags.Tags",
    "title": "overlap.TitleOverlap",
    "query": "overlap.QueryOverlap",
    "lead": "lead.Lead",
    "lexrank": "graphs.LexRank",
    "textrank": "graphs.TextRank",
    "coverage": "coverage.Coverage",
    "align": "aligned.Aligned",
    "trained": "trained.Trained",
}
NAMES = tuple(_HOMES)


def method_class(name: str) -> type[Method]:
    one_of("a method", name, NAMES)
    module, _, attribute = _HOMES[name].partition(".")
    return getattr(import_module(f"gistmark.suggest.{module}"), attribute)  # type: ignore[no-any-return]

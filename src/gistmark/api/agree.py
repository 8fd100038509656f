"""`gistmark.agree`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from gistmark.api.public import public
from gistmark.formats.judgement_roles import NamedColumns
from gistmark.formats.judgement_values import Scale
from gistmark.measure.agreement.judgements import Level
from gistmark.measure.agreement.report import Settings
from gistmark.measure.agreement.results import Agreements
from gistmark.study.source_agreement import agreement_in

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from gistmark.gold.ratings import Rating
    from gistmark.sources.arguments import AnnotatedSource, Records

JudgementSource: TypeAlias = (
    "AnnotatedSource | Records | Iterable[Rating] | NDArray[Any] | Iterable[Sequence[object]]"
)


Names = str | Sequence[str]


@public
def agree(
    source: JudgementSource,
    level: Level | None = None,
    *,
    details: bool = False,
    pairs: bool | None = None,
    teams: Mapping[str, str] | None = None,
    rows: Literal["items", "annotators"] | None = None,
    item: Names = (),
    annotator: Names = (),
    value: Names = (),
    order: Sequence[str] = (),
    missing: Names = (),
    decimal: str | None = None,
    resamples: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
    encoding: str | None = None,
) -> Agreements:
    """Krippendorff's α for each measure in the source. The result's `alpha` is the first.

    Args:
        source: a table (a file, records, a dict of columns or a data frame), a 2-D array,
            a project, or marked documents, annotated peers and ratings.
        level: of the values. By default a table gets each level that its values allow, the
            nominal first, and a project's ratings are ordinal.
        details: also give both κ, a bootstrap interval, a test against chance, and the pairs.
        pairs: whether to list each pair of annotators.
        teams: each annotator's team, for agreement within and between teams.
        rows: what the rows of an array or a wide table are.
        item, annotator, value: columns, where their names do not show what they hold.
        order: the categories of an ordered scale, from the lowest.
        missing: more spellings of a missing value.
        decimal: the decimal mark, where the numbers do not show it.
        encoding: of files that are not UTF-8; by default it is detected.
    """
    columns = NamedColumns(_names(item), _names(annotator), _names(value), rows)
    scale = Scale(level, _names(order), _names(missing), decimal)
    settings = Settings(details, pairs, resamples, confidence, seed)
    return agreement_in(source, columns, scale, settings, teams)


def _names(given: object) -> tuple[str, ...]:
    """A name, or a column's number, may stand alone."""
    if isinstance(given, tuple) and not given:
        return ()
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (str(given),)
    return tuple(map(str, given))

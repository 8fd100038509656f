"""Which columns of a table of judgements hold the items, the annotators and the values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from gistmark.errors import InputError
from gistmark.formats.table import column_key

_ITEM = re.compile(
    r"(item|unit|subject|case|instance|example|sample|object|stimulus|topic|doc|document|article"
    r"|product|system|peer|summary|sentence|sent|segment|task)s?(_?(id|no|number|name|index))?"
)
_ROW_NAME = re.compile(r"id|index|no|number|key|name|row|unnamed_0|")
_ANNOTATOR = re.compile(
    r"(annotator|rater|coder|judge|observer|worker|assessor|labell?er|reviewer|evaluator|user)"
    r"s?(_?(id|name))?"
)
_VALUE = re.compile(
    r"(value|label|rating|score|judge?ment|category|class|code|answer|response|annotation|grade)s?"
)
_TEAM = re.compile(r"((annotator|rater|coder)_)?(team|group)")
_ASIDE = re.compile(r"(comment|note|remark|text|time|timestamp|date|duration)s?")
_DERIVED = re.compile(r"mean|average|avg|median|sum|total|majority|consensus|agreement")


class Columns(NamedTuple):
    """The names that the caller gave. Whatever is left empty is recognised by its name."""

    item: Sequence[str] = ()
    annotator: Sequence[str] = ()
    """One column that names annotators, or the several columns of a wide table."""
    value: Sequence[str] = ()
    rows: str | None = None
    """What the rows of a wide table are: `items` or `annotators`."""

    def is_header(self, cells: list[str]) -> bool:
        keys = set(map(column_key, cells))
        if named := {column_key(name) for name in (*self.item, *self.annotator, *self.value)}:
            return named <= keys and len(cells) > 1
        kinds = (_ITEM, _ANNOTATOR)
        return len(cells) > 2 and any(kind.fullmatch(key) for key in keys for kind in kinds)


class Layout(NamedTuple):
    items: list[int]
    """With none, each row is an item."""
    annotator: int | None
    """None in a wide table, where each of `values` is an annotator's column."""
    values: list[int]
    team: int | None = None


def find_layout(header: Sequence[str], cells: Sequence[Sequence[Any]], named: Columns) -> Layout:
    keys = [column_key(name) for name in header]
    items, annotators, values = ([_place(header, name) for name in own] for own in named[:3])
    if len({*items, *annotators, *values}) < len(items + annotators + values):
        raise InputError("a column is named twice among the items, annotators and values")
    free = [place for place in range(len(keys)) if place not in items + annotators + values]

    def take(kind: re.Pattern[str]) -> list[int]:
        found = [place for place in free if kind.fullmatch(keys[place])]
        free[:] = [place for place in free if not kind.fullmatch(keys[place])]
        return found

    def ask(cause: str) -> InputError:
        return InputError(f"{cause}; the columns are {', '.join(header[:20])}", place="the header")

    take(_ASIDE)
    row_names = take(_ROW_NAME)
    if any(not keys[place] and place and any(cells[place]) for place in row_names):
        raise ask("a column with values has no name")
    row_names = [place for place in row_names if keys[place] or not place][-1:]
    if named.rows == "annotators":
        return Layout(annotators or take(_ANNOTATOR) or row_names or [free.pop(0)], None, free)
    likely_items = take(_ITEM) or row_names
    items = items or likely_items
    if len(annotators) > 1:
        return Layout(items, None, annotators)
    annotators = annotators or take(_ANNOTATOR)
    if len(annotators) > 1:
        raise ask("several columns could name the annotator, so choose with --annotator")
    teams = take(_TEAM)
    if not annotators:
        if values or take(_VALUE):
            raise ask("no column names the annotator, so name it with --annotator")
        take(_DERIVED)
        if not (items or named.rows) and any(_is_data(header[each], cells[each]) for each in free):
            raise ask("the first row looks like data; add a header, such as item,annotator,value")
        if not items and free and _names_rows(cells[free[0]], [cells[each] for each in free[1:]]):
            items = [free.pop(0)]
        alike = len({re.sub(r"_?(\d+|(?<![^\W_]).)$", "", keys[place]) for place in free}) == 1
        alike = alike and not any(keys[place].isdigit() for place in free)
        if len(free) < 2 or not (items or alike or named.rows):
            raise ask(
                "expected the columns item, annotator and value, or an item column and a column "
                "for each annotator; name them with --item, --annotator and --value"
            )
        return Layout(items, None, free)
    likely_values = take(_VALUE)
    values = values or [each for each in likely_values if keys[each] == "value"] or likely_values
    if not items and values and len(free) == 1:
        items = [free.pop()]
    if not items:
        raise ask("name the item column with --item or, for a row per annotator, --rows annotators")
    if not values and (not free or (len(free) > 1 and free[0] < annotators[0] and not named.item)):
        raise ask("it is unclear which columns hold values, so name them with --value and --item")
    return Layout(items, annotators[0], values or free, teams[0] if teams else None)


def _place(header: Sequence[str], name: str) -> int:
    found = [place for place, own in enumerate(header) if own == name] or [
        place for place, own in enumerate(header) if column_key(own) == column_key(name)
    ]
    if len(found) != 1:
        cause = f'{"several columns are" if found else "no column is"} named "{name}"'
        raise InputError(f"{cause}; the columns are {', '.join(header[:20])}", place="the header")
    return found[0]


def _is_data(name: str, column: Sequence[Any]) -> bool:
    return name in column or (len(name) > 1 and bool(re.fullmatch(r"[+-]?\d*[.,]\d+", name)))


def _names_rows(column: Sequence[Any], others: Sequence[Sequence[Any]]) -> bool:
    """Whether a column plainly holds no judgements: it counts the rows, or has words of its own."""
    names = [str(cell).strip() for cell in column]
    if len(set(names)) < len(names):
        return False
    counted = ([str(n) for n in range(start, start + len(names))] for start in (0, 1))
    seen = {str(cell).strip() for other in others for cell in other}
    if names in counted:
        return 2 * len(seen & set(names)) < len(names)
    return seen.isdisjoint(names) and all(re.search(r"[^\W\d]", name) for name in names)

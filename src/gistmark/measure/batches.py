"""Scores topics in batches, on any measures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Floats, Ints
from gistmark.errors import InputError
from gistmark.measure.cases import Case, Who
from gistmark.measure.protocol import Measure, Measured, SummaryBatch, checked_value

_TEXTS_IN_A_BATCH = 2000
_CHARACTERS_IN_A_BATCH = 2_000_000


class CaseScores(NamedTuple):
    """All that the measures say of one topic."""

    values: Floats
    """A row for each of its entries, and a column for each measure. NaN is undefined."""
    details: dict[tuple[Who, str], Measured]
    """By author and the measure's name, where a measure gave more than a number."""
    left_out: list[tuple[str, str]]
    """What was left out, and why."""


def in_batches(cases: Iterable[Case]) -> Iterator[list[Case]]:
    """A topic is never split, since measures prepare once for all its summaries."""
    batch: list[Case] = []
    texts = characters = 0
    for case in cases:
        batch.append(case)
        texts += sum(len(entry.texts) for entry in case.entries.values())
        characters += case.characters()
        if texts >= _TEXTS_IN_A_BATCH or characters >= _CHARACTERS_IN_A_BATCH:
            yield batch
            batch = []
            texts = characters = 0
    if batch:
        yield batch


def score_cases(measures: Sequence[Measure], cases: Sequence[Case]) -> list[CaseScores]:
    """It changes nothing, and its arguments and result can be pickled, so a worker can run it."""
    sizes = [len(case.entries) for case in cases]
    case_of_row = np.repeat(np.arange(len(cases)), sizes)
    table = np.full((sum(sizes), len(measures)), np.nan)
    results = [CaseScores(rows, {}, []) for rows in np.split(table, np.cumsum(sizes)[:-1])]
    batches: dict[tuple[int, ...], SummaryBatch] = {}
    rows_of_batch: dict[tuple[int, ...], Ints] = {}
    for column, measure in enumerate(measures):
        usable = []
        for index, case in enumerate(cases):
            lack = measure.lack(case)
            if lack:
                results[index].left_out.append((measure.left_out_as, lack))
            else:
                results[index].left_out.extend(measure.gaps(case))
                usable.append(index)
        if not usable:
            continue
        # Measures that score the same topics get one batch, so that they can share work.
        key = tuple(usable)
        if key not in batches:
            batches[key] = SummaryBatch([cases[index] for index in usable])
            rows_of_batch[key] = np.flatnonzero(np.isin(case_of_row, usable))
        rows = rows_of_batch[key]
        table[rows, column], details = _values(measure, batches[key])
        for position, measured in details.items():
            who = batches[key].summaries[position].who
            results[case_of_row[rows[position]]].details[who, measure.name] = measured
    return results


def _values(measure: Measure, batch: SummaryBatch) -> tuple[Floats, dict[int, Measured]]:
    """The numbers, and by position the values that say more."""
    given = measure.score_batch(batch)
    if isinstance(given, np.ndarray) and _is_sound(given, len(batch.summaries)):
        return given, {}
    values = list(given)
    if len(values) != len(batch.summaries):
        raise InputError(
            f"the measure {measure.name} gave {len(values)} values for "
            f"{len(batch.summaries)} summaries"
        )
    details = {index: value for index, value in enumerate(values) if isinstance(value, Measured)}
    numbers = [
        checked_value(measure, summary, value.value if isinstance(value, Measured) else value)
        for summary, value in zip(batch.summaries, values, strict=True)
    ]
    return np.array(numbers, float), details


def _is_sound(values: Floats, size: int) -> bool:
    return values.shape == (size,) and values.dtype == float and not np.isinf(values).any()

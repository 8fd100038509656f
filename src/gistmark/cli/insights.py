"""`gistmark insights`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Option

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Json, ProjectFile, Seed
from gistmark.cli.output import Cell

if TYPE_CHECKING:
    from gistmark.study.insights.report import Insights
    from gistmark.study.insights.tuning import Tuning


def insights(
    project: ProjectFile,
    save_presets: Annotated[
        bool, Option("--save-presets", help="Make each genre's best values its preset.")
    ] = False,
    sample: Annotated[
        int, Option(metavar="N", help="Run the methods again on at most so many documents.")
    ] = 1000,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Show from the log how the methods are used, overridden and trusted."""
    found = gistmark.insights(project, save_presets=save_presets, sample=sample, seed=seed)
    if save_presets:
        genres = ", ".join(map(_genre, found.saved))
        output.note(f"saved the preset for: {genres}" if genres else "there is no preset to save")
    if json:
        output.json_lines([asdict(found)])
        return
    if not found.documents:
        print("Nobody has marked a document in this project yet.")
        return
    _usage(found)
    _overrides(found)
    for tuning in found.tuning:
        _tuning(tuning)
    _trust(found)
    if found.sampled < found.documents:
        output.paragraph(
            f"Overrides and over-trust rest on a seeded sample of {found.sampled:,} "
            f"of the {found.documents:,} marked documents (see --sample)."
        )
    print(found.signature)


def _genre(genre: str) -> str:
    return genre or "(no genre)"


def _section(
    title: str, header: list[str], rows: list[list[Cell]], reasons: list[str | None], decimals: int
) -> None:
    output.heading(title)
    if rows:
        output.table(header, rows, decimals)
    else:
        print("Nothing has been marked in the workbench yet.")
    output.footnotes(f"n/a: {reason}." for reason in reasons if reason)
    print()


def _usage(found: Insights) -> None:
    header = ["Genre", "Annotator", "Documents", "Finished", "Median s", "Words/min", "Methods"]
    rows: list[list[Cell]] = [
        [
            *(_genre(u.genre), u.annotator or "(everyone)", u.documents, u.finished),
            *(u.median_seconds, u.words_per_minute),
            ", ".join(f"{name} {count}" for name, count in u.methods.items()),
        ]
        for u in found.usage
    ]
    _section("Methods and time", header, rows, [u.reason for u in found.usage], 0)


def _overrides(found: Insights) -> None:
    header = ["Genre", "Method", "Highlights", "Refused", "Left unmarked", "Dimmings", "Overridden"]
    rows: list[list[Cell]] = [
        [
            *(_genre(o.genre), o.method, o.highlights, o.refused, o.left_unmarked),
            *(o.dimmings, o.dimmings_overridden, o.rate),
        ]
        for o in found.overrides
    ]
    _section("Overrides", [*header, "Rate"], rows, [o.reason for o in found.overrides], 2)


def _tuning(tuning: Tuning) -> None:
    output.heading(f"Best values for {_genre(tuning.genre)}, on {tuning.documents} documents")
    if not (tuning.now and tuning.best and tuning.preset):
        output.footnotes([f"n/a: {tuning.reason}."])
        print()
        return
    if tuning.based_on != "preset":
        names = ", ".join(tuning.preset["methods"])
        print(f"The methods most used ({names}, by {tuning.preset['rule']}) beat the preset's.")
    output.table(
        ["Parameter", "Now", "Best", "As good"],
        [[p.name, p.now, p.best, f"{p.low:g} to {p.high:g}"] for p in tuning.parameters],
        2,
    )
    output.table(
        ["", "Corrections", "Missed", "Against dimming", "Left unmarked", "Words saved", "Cost"],
        [
            [name, c.total, c.missed, c.against_dimming, c.left_unmarked, c.words_saved, c.cost]
            for name, c in (("Now", tuning.now), ("Best", tuning.best))
        ],
        1,
    )
    print()


def _trust(found: Insights) -> None:
    header = ["Annotator", "Documents", "With", "Without", "Difference", "95% interval", "Accepted"]
    rows: list[list[Cell]] = [
        [
            *(t.annotator, f"{t.documents_with} + {t.documents_without}"),
            *(t.agreement_with, t.agreement_without, t.difference),
            *(output.interval(t.low, t.high, 2), t.accepted, t.own_marks, t.finding),
        ]
        for t in found.trust
    ]
    title = "Agreement with the tool, with suggestions and without"
    _section(title, [*header, "Own", "Finding"], rows, [t.reason for t in found.trust], 2)

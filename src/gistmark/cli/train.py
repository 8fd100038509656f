"""`gistmark train`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Annotator, GoldSource, Json, Merge, Seed, UnitKind


def train(
    paths: Annotated[
        list[Path], Argument(help="Projects, marked files, corpora, .scu files, or folders.")
    ],
    method: Annotated[str, Option(metavar="NAME", help="opp, spp, bayes or svm.")] = "bayes",
    out: Annotated[Path | None, Option(metavar="FILE", help="Save the model as JSON.")] = None,
    folds: Annotated[int, Option(metavar="N", help="Of cross-validation; 0 for none.")] = 5,
    seed: Seed = 0,
    gold: GoldSource = None,
    unit: UnitKind = "sentences",
    annotator: Annotator = None,
    merge: Merge = "majority",
    json: Json = False,
) -> None:
    """Learn from marks or SCU labels which sentences matter."""
    choice: dict[str, Any] = {"gold": gold, "unit": unit, "annotator": annotator, "merge": merge}
    found = gistmark.train(paths, method, out=out, folds=folds, seed=seed, **choice)
    output.note(f"wrote {out}" if out else "the model was not saved; name a file with --out")
    if json:
        output.json_lines([found.record()])
        return
    counts = [found.topics, found.positive, found.negative, found.unlabelled]
    output.table(["Topics", "Positive", "Negative", "Unlabelled"], [counts])
    print()
    held = found.validation
    if held.auc is not None:
        rows: list[list[output.Cell]] = [
            [method, held.auc, held.precision],
            ["lead", held.lead_auc, held.lead_precision],
            ["chance", 0.5, held.chance_precision],
        ]
        output.table([f"Held out, {held.folds} folds", "AUC", "Precision"], rows)
        gain = output.interval(held.auc_gain_low, held.auc_gain_high)
        print(f"\nGain in AUC over lead, 95% interval: {gain}")
    output.footnotes(
        [
            held.reason and f"Undefined: {held.reason}.",
            "Some labels were predicted by a model." if found.predicted else None,
            found.signature,
        ]
    )

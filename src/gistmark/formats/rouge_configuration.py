"""The XML configuration files of ROUGE-1.5.5."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gistmark.errors import blame
from gistmark.formats import xml
from gistmark.formats.documents.limits import check_elements
from gistmark.formats.files import read_bytes
from gistmark.formats.records import Row
from gistmark.formats.summaries import LAYOUTS, read_summary
from gistmark.formats.summary_folders import pair_rows


def configured_rows(path: Path) -> Iterator[Row]:
    """The pairs that a ROUGE-1.5.5 configuration file lists."""
    with blame(path):
        check_elements(data := read_bytes(path))
        root = xml.parse(data)
        evaluations = [each for each in root.iter() if xml.name_of(each) == "eval"]
        if not evaluations:
            raise xml.fault(root, "this is no ROUGE configuration, since it has no <EVAL>")
        for evaluation in evaluations:
            inside = {xml.name_of(each): each for each in evaluation}
            for name in sorted({"peers", "models", "input-format"} - set(inside)):
                raise xml.fault(evaluation, f"<EVAL> has no <{name.upper()}>")
            layout = xml.required(inside["input-format"], "type").upper()
            if layout not in LAYOUTS:
                raise xml.fault(evaluation, f"{layout} is not SPL, SEE, ISI or SIMPLE")
            sides = []
            for side in ("peer", "model"):
                top = inside[f"{side}-root"].text if f"{side}-root" in inside else ""
                # The script starts from the current folder; a moved file works from its own.
                folder = Path((top or "").strip())
                folder = folder if top and folder.is_dir() else path.parent / folder
                files = inside[f"{side}s"]
                sides.append(
                    [(xml.required(f, "id"), folder / (f.text or "").strip()) for f in files]
                )
            models = {str(place): file for place, (_, file) in enumerate(sides[1])}
            read = partial(read_summary, layout=layout)
            yield from pair_rows(xml.required(evaluation, "id"), sides[0], models, read)

"""A topic's pyramid."""

from gistmark.store.shapes import MAYBE_TEXT, NUMBER, TEXT_OR_NONE

SUBJECT = "topics"
CONTRIBUTORS = [{"label": str, "comment": MAYBE_TEXT, "parts": [[str, int, int]]}]
SHAPES = {
    "text": {"text": str, "references": [[str, int, int, int, int]], "pattern": TEXT_OR_NONE},
    "scu:": {"label": str, "comment": MAYBE_TEXT, "order": NUMBER, "contributors": CONTRIBUTORS},
}

"""One annotator's matching of a summary to a pyramid."""

from gistmark.store.kinds.pyramid import CONTRIBUTORS
from gistmark.store.shapes import Optional

SUBJECT = "summaries"
SHAPES = {
    "text": str,
    "pyramid": str,
    "listed": str,
    "finished": bool,
    "scu:": {"contributors": CONTRIBUTORS, "label": Optional([str])},
}

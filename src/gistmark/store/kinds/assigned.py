"""What the owner has given an annotator to do, as `kind:subject`.

`served:<document>` fixes how a begun document is served, as "blind" or "suggested". The project's
own sheet holds `blind`, the share of the other documents that come without suggestions.
"""

from gistmark.store.shapes import NUMBER

SUBJECT = None
SHAPES = {
    "marks:": bool,
    "pyramid:": bool,
    "peer:": bool,
    "served:": str,
    "blind": {"percent": NUMBER, "seed": int},
}

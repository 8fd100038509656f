"""One annotator's ratings of a summary, by question."""

from gistmark.store.shapes import NUMBER

SUBJECT = "summaries"
SHAPES = {"rating:": NUMBER}

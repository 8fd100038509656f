"""One annotator's methods for each genre, and summaries to align documents with."""

SUBJECT = None
SHAPES = {"genre:": dict, "summary:": str}

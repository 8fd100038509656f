"""What people thought of a summary."""

from typing import NamedTuple

READABILITY_PARTS = (
    "grammaticality",
    "non-redundancy",
    "referential clarity",
    "focus",
    "structure and coherence",
)


class Rating(NamedTuple):
    topic: str
    summary: str
    """Its author: a person's letter or a system's name."""
    annotator: str
    question: str
    value: float

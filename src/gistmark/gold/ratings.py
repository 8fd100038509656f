"""What people thought of a summary."""

from typing import NamedTuple

READABILITY_PARTS = (
    "grammaticality",
    "non-redundancy",
    "referential clarity",
    "focus",
    "structure and coherence",
)

_ASKED = (
    "How well does it give the information that the topic asks for?",
    "Overall, how fluent and easy to read is it, whatever it says?",
    "It has no broken sentences, fragments or stray formatting.",
    "It does not repeat facts, sentences or names without need.",
    "It is clear who or what each pronoun and noun phrase refers to.",
    "Every sentence bears on the rest of the summary.",
    "It builds from sentence to sentence, and is not a heap of facts.",
)


class Question(NamedTuple):
    name: str
    explanation: str = ""


QUESTIONS = tuple(map(Question, ("responsiveness", "readability", *READABILITY_PARTS), _ASKED))
SCALE = (1, 10)


class Rating(NamedTuple):
    topic: str
    summary: str
    """Its author: a person's letter or a system's name."""
    annotator: str
    question: str
    value: float

"""How large one document may be. War and Peace has 3.2 million characters."""

from gistmark.errors import InputError

LONGEST_TEXT = 20_000_000
LONGEST_SENTENCE = 200_000
MOST_LINES = 500_000
MOST_SENTENCES = 250_000
MOST_ELEMENTS = 1_000_000
MOST_ATTRIBUTES = 1000


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"the document has more than the limit of {limit:,} {what}")


def check_length(length: int) -> None:
    if length > LONGEST_TEXT:
        raise InputError(f"the text is longer than the limit of {LONGEST_TEXT:,} characters")


def check_lines(text: str) -> None:
    """For a source that is read line by line."""
    check_length(len(text))
    check_count(max(map(text.count, "\n\r\f\x85\u2028\u2029")), MOST_LINES, "lines")


def check_elements(source: bytes, limit: int = MOST_ELEMENTS) -> None:
    """Before parsing, since the tree takes many times the memory of its source."""
    check_count(count_elements(source), limit, "elements")


def count_elements(source: bytes) -> int:
    return source.count(b"<") - source.count(b"</") - source.count(b"<\0/")

"""Finds the reference summaries inside a pyramid's text."""

from __future__ import annotations

import math
import re
from itertools import islice

from gistmark.errors import InputError
from gistmark.gold.pyramid import Reference
from gistmark.text.document import Span

_DASHED_HEADER = re.compile(r"^[ \t]*-{3,}[ \t]*\n[ \t]*\S.*\n[ \t]*-{3,}[ \t]*$\n?", re.MULTILINE)
_LONGEST_PATTERN = 1000
_MOST_REPEATS = 100_000
_SECONDS = 1.0
_MOST_REFERENCES = 1000


def find_references(text: str, pattern: str | None) -> tuple[Reference, ...]:
    """Split at the file's own pattern or, if it finds nothing, at names between lines of dashes."""
    headers = _matches(text, pattern) if pattern else []
    headers = headers or [Span(*found.span()) for found in _DASHED_HEADER.finditer(text)]
    if len(headers) > _MOST_REFERENCES:
        cause = f"the text has more reference headers than the limit of {_MOST_REFERENCES:,}"
        raise InputError(cause, place="startDocumentRegEx" if pattern else None)
    authors = [header_name(header.of(text)).rpartition(".")[2] for header in headers]
    if not all(authors) or len(set(authors)) < len(authors):
        authors = [str(number + 1) for number in range(len(headers))]
    ends = [header.start for header in headers[1:]] + [len(text)]
    return tuple(
        Reference(author, header, Span(header.end, end))
        for author, header, end in zip(authors, headers, ends, strict=False)
    )


def header_name(header: str) -> str:
    return header.strip("-=*# \t\n")


def _repeats(pattern: str) -> int:
    """Counted repeats are unrolled when a pattern is compiled, where no time limit applies."""
    # With (?x), white space and comments may stand among a count's digits.
    counts = re.findall(r"\{(?=((?:[\d\s]|#.*)*))", pattern)
    return math.prod(int(re.sub(r"\s|#.*", "", count) or 1) or 1 for count in counts)


def _matches(text: str, pattern: str) -> list[Span]:
    import regex  # Unlike `re`, it can time out.

    if len(pattern) > _LONGEST_PATTERN or _repeats(pattern) > _MOST_REPEATS:
        raise InputError("the pattern is too large", place="startDocumentRegEx")
    try:
        found = regex.compile(pattern).finditer(text, timeout=_SECONDS)
        matches = (Span(*match.span()) for match in found if match[0])
        return sorted(islice(matches, _MOST_REFERENCES + 1))
    except TimeoutError:
        cause = f"the pattern takes more than {_SECONDS:g} s to match; simplify or remove it"
        raise InputError(cause, place="startDocumentRegEx") from None
    except (regex.error, ValueError, KeyError, RecursionError, MemoryError) as error:
        raise InputError(f"the pattern is not valid: {error}", place="startDocumentRegEx") from None

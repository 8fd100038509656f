"""What has no place in a summary: datelines, headings, fragments and a wire's notes to editors."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from gistmark.arrays import Flags, flags
from gistmark.suggest.source import Source
from gistmark.text.document import Span
from gistmark.text.units import Unit, Units, unwrapped

_NAME = r"[A-Z][\w.'’-]{0,20}"
_CAPITALS = r"(?:Mc|De|La)?[A-Z][A-Z.'’-]{1,20}(?:\s+[A-Z][A-Z.'’-]{1,20}){0,3}"
_REGIONS = rf"(?:\s*,\s*{_NAME}(?:\s+(?:{_NAME}|of|and|\d{{1,4}})){{0,3}}){{1,3}}"
_AGENCY = (
    r"\(\s*(?i:AP|AFP|UPI|CNN|IPS|dpa|PTI|CNA|Reuters|Xinhua|Bloomberg|Kyodo|Yonhap)"
    r"(?:[/-][\w-]{1,20})?\s*\)"
)
# A mark that joins two words, as in MAX_SIZE or US–China, is no dateline's dash.
_DASH = r"(?:--+|—|(?<!\w)(?:–|[_-](?=\s))|(?<=\))[_-])"
_JOINED = r"(?<=\w)(?:--+|—)(?!\s|[\"“`'‘]|(?:The|An?|In|On|At|As|When|After|For|President)\s)"
_DATELINE = re.compile(
    rf"(?:(?:{_NAME}(?:,?\s+(?:{_NAME}|\d{{1,4}}|of|and|de|es)){{0,8}},?\s*)?{_AGENCY}\s*{_DASH}?"
    rf"|{_CAPITALS}{_REGIONS}\s*(?:\({_NAME}\)\s*)?{_DASH}"
    rf"|{_CAPITALS}\s*\({_NAME}\)\s*{_DASH}"
    # A lone word before a dash may be the subject, as in "NASA -- which runs it -- said".
    rf"|{_CAPITALS}(?!{_JOINED})\s*{_DASH}(?=\s*[\"“`'‘]*[A-Z\d][^—–]*$)(?!.*--)"
    rf"|{_NAME}(?:,?\s+{_NAME}){{0,4}}\s+_(?=\s)|(?:_|--|—)(?=\s))\s*(?=\S+\s+\S)"
)
# Without capitals, only the agency tells a dateline.
_LOWER_CASED_DATELINE = re.compile(
    rf"(?:(?!the\b)[\w.'-]+\s+(?:,\s+)?){{0,4}}{_AGENCY}\s*{_DASH}?\s*(?=\S+\s+\S)"
)
# What is left where a sentence was taken to end inside a dateline.
_PLACE = re.compile(rf"{_CAPITALS}{_REGIONS}")
_NOTE_START = re.compile(
    r"\W*(?:eds?\s*:|eds\.|editor['’]?s?['’]?(?:\s+note\b|\s*:)|attn\b"
    r"|attention [\w ,-]{0,40}editors"
    r"|note to (?:editors|readers)|on the net\s*:|copyright\s+(?:\d{4}|©|\(c\))|©|c\.\d{4}\s"
    r"|for use by\b|distributed by the\b|story filed by|to (?:publish|purchase) this|click here"
    r"|scroll down for|e-?mail\s*:)"
)
_NOTES = (
    "optional trim", "optional add)", "story can end here", "all rights reserved",
    "times news service", "cox news service", "contributed to this report",
    "contributed to this story", "contributed to this article",
)  # fmt: skip
_ENDS = re.compile(r"""[.!?…。！？؟।։።][\s"'”’»“)\]」』]*(?:\[[\d,\s–-]+\])?$""")
_QUOTATION = re.compile(r"""(?:["“]|``)(?:(?!``)[^"“”])*(?:["”]|'')\.?""")
_DEBRIS_START = re.compile(
    r"\W*(?:(?:fig(?:ure|\.)?|table|plate|box)\s*s?\d|(?:image|photo(?:graph)?|picture|video"
    r"|credit|source|caption|related|read more|see also|watch|read|updated|published)s?\s*:"
    r"|(?:pictured|file photo|advertisement|skip to|sign up|subscribe|follow us|share this)\b)"
    r"|[^\w\"“„«»`‘'’$£€#@(\[¿¡「『]"
)
_CAPTION_ASIDE = re.compile(
    r"[(,]\s*(?:pictured\b|(?:\w+ )?(?:left|right|above|cent(?:re|er)|inset)\s*\))"
)
_CAPTION_OR_POINTER = re.compile(
    r"\b(?:getty images|ap photo|file photo|uses? cookies|(?:is|are) pictured|poses (?:with|for)"
    r"|celebrates (?:his|her|with|after|scoring))\b"
    r"|\b(?:in|see) (?:fig(?:ure|\.)?|table)s?\s*s?\d"
    r"|\b(?:table|figure|chart|list|map) (?:below|above)"
    r"|\b(?:described|mentioned|shown|discussed|defined|listed|noted) (?:above|below|earlier)\b"
)
# That pattern is slow, and every match of it has one of these.
_CAPTION_OR_POINTER_HINTS = (
    "getty", "photo", "cookies", "pictured", "poses ", "celebrates", " fig", " table", " below",
    " above", " earlier",
)  # fmt: skip
# One class of characters comes first, because that is quick to find.
_STRAY = re.compile(
    r"[|›•·\ufffc\ufffd*_{<&\[]"
    r"(?:(?<=\s[|›•·])\s|(?<=[\ufffc\ufffd])|(?<=\*)\*|(?<=_)_|(?<=\{)\{|(?<=<)/?[a-z]+>"
    r"|(?<=&)[a-z]{2,6};|(?<=\[)\s*(?:formula|equation|image|figure|picture|table|edit|expletive"
    r"|citation needed|…|\.\.\.)[\s\]:])"
)
_LEAST_WORDS = 3
# Only where this share of the units end like sentences does it tell that one does not.
_PUNCTUATED = 0.75


def without_datelines(source: Source) -> Source:
    """The same units in the same places, but starting after any `CITY, Country (AP) --`."""
    texts = {document.name: document.text for document in source.topic.documents}

    def trimmed(unit: Unit) -> Unit:
        # Far into a document, capitals before a dash are more likely a speaker or a term.
        if unit.index > 8 and "(" not in unit.text[:60] and "_" not in unit.text[:60]:
            return unit
        text = texts[unit.document]
        opens_lower_cased = unit.index == 0 and unit.text.islower()
        pattern = _LOWER_CASED_DATELINE if opens_lower_cased else _DATELINE
        dateline = pattern.match(unit.span.of(text))
        if not dateline or (unit.text.isupper() and "(" not in dateline[0]):
            return unit
        if unit.index > 8 and not dateline[0].rstrip().endswith(("_", "-", "—", "–")):
            return unit
        span = Span(unit.span.start + dateline.end(), unit.span.end)
        if span.of(text).split()[0].islower() and not unit.text.islower():
            return unit
        return Unit(unit.document, unit.index, span, unwrapped(span.of(text)))

    units = list(map(trimmed, source.units))
    if all(new is old for new, old in zip(units, source.units, strict=True)):
        return source
    cleaned = Source(source.topic, source.unit, source.language.code)
    cleaned.units = Units(units)
    return cleaned


def running_text(source: Source) -> Flags:
    """Per unit, whether it is running text, as a heading, a caption or a table's cell is not."""
    kinds = ("paragraph", "item", "quote")
    return source.remember(
        "running text",
        lambda: np.array([at.block.kind in kinds for at in source.places], np.bool_),
    )


def whole(source: Source) -> Flags:
    """Per unit, whether it is running text and no fragment."""

    def find() -> Flags:
        fit = running_text(source) & (source.terms.words.sizes >= _LEAST_WORDS)
        ends = flags(map(ends_like_a_sentence, source.texts))
        if source.unit != "clauses" and ends[fit].sum() >= _PUNCTUATED * fit.sum():
            fit &= ends
        return fit

    return source.remember("whole", find)


def ends_like_a_sentence(text: str) -> bool:
    return text.endswith(".") or bool(_ENDS.search(text[-16:]))


def junk(source: Source) -> Flags:
    """Per unit, whether it `is_junk`."""

    def find() -> Flags:
        # Few documents have any of the phrases, so those are sought in the whole first.
        whole_text = "\n".join(source.texts).lower()
        notes = [note for note in _NOTES if note in whole_text]
        return flags(is_junk(text, notes) for text in source.texts)

    return source.remember("junk", find)


def is_junk(text: str, notes: Sequence[str] = _NOTES) -> bool:
    """Whether this is a note to editors or readers, or an aside that is all in brackets."""
    if text.startswith("(") and text.find(")") >= len(text) - 2:
        return True
    lower = text.lower()
    if _NOTE_START.match(lower) or (notes and any(map(lower.__contains__, notes))):
        return True
    return bool(_PLACE.fullmatch(text)) and not text.isupper()


def is_quotation(text: str) -> bool:
    """Whether this is speech with no word of who spoke."""
    return bool(_QUOTATION.fullmatch(text))


def is_debris(text: str) -> bool:
    """Whether this is a caption or menu, points at a figure, or has a placeholder or stray mark."""
    lower = text.lower()
    if lower.count("(") > lower.count(")") or lower.count("[") != lower.count("]"):
        return True
    # A list within a sentence closes brackets that it never opened: "1) this and 2) that".
    if lower.count(")") == lower.count("(") + 1:
        return True
    if _DEBRIS_START.match(lower) or _STRAY.search(lower) or _CAPTION_ASIDE.search(lower):
        return True
    is_hinted = any(map(lower.__contains__, _CAPTION_OR_POINTER_HINTS))
    return is_hinted and bool(_CAPTION_OR_POINTER.search(lower))

"""What speaks for a unit as the source of a summary sentence. The default aligner weighs it."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from gistmark.arrays import Floats, Ints
from gistmark.suggest.alignment.pairing import Pairing

_PROPOSING = r"propos|introduc|present\b|develop|design|describ|investigat|explor|we use"
_FINDING = (
    r"outperform|achiev|improve|results?\b|show|demonstrat|f[io]u?nd|experiment|reveal|gains?\b"
    r"|state.{1,3}of.{1,3}the.{1,3}art|baseline|significant|indicat|competitive|better|confirm"
)
_CUES = {
    name: re.compile(rf"\b(?:{pattern})")
    for name, pattern in {
        "own work": r"(?:we|our|this (?:paper|work|study|article))\b",
        "proposing": _PROPOSING,
        "finding": _FINDING,
        "problem": r"however|but\b|not\b|although|despite|unfortunate|limit|lack|challeng|difficult"
        r"|suffer|fail|ignor|problem|expensive|only|hard\b|cannot|yet\b|remain|requir",
        "earlier work": r"existing|previous|prior\b|current|recent|most\b|traditional|conventional",
        "citation": r"et al|(?:19|20)\d\d",
        "aside": r"future|section|http|github|code\b|figure|table|for example|e\.g|plan to|hope",
    }.items()
}
_REPORTED = re.compile(r"[\"“”]|``|''|\b(?:said|says|told)\b|(?:^|\s)['‘`]")
_STATES_METHOD = re.compile(
    r"\W*(?:\w+\W+){0,2}?(?:they|we|the authors|this (?:paper|work|study))\s+(?!(?:also )?"
    r"(?:show|f[io]u?nd|achiev|demonstrat|observ|outperform|obtain|confirm|reveal|report))"
)
_STATES_RESULT = re.compile(rf"\b(?:{_FINDING}|(?:the|their|our) propos|their (?:model|method))")
_STATES_PROBLEM = re.compile(r"\W*(?:\w+\W+){0,2}?(?:existing|previous|current|although|while)\b")
_UNITS_A_CLAIM = 50
"""A paper has at least one claim of its authors in this many units."""
_FEEDBACK = 3
"""How many of the best matches the other units are compared with."""


class Evidence:
    """Each piece is a number per unit, of about the same size in a document of any length."""

    def __init__(self, pairing: Pairing, texts: Sequence[str]) -> None:
        self._pairing, terms = pairing, pairing.terms
        self._position = np.linspace(0, 1, len(terms))
        self._lengths = terms.content.sizes
        self._holds = terms.counts.sign()
        self._pairs = _pairs(pairing.stems, len(terms.stems))
        self._pairs[terms.text_of[1:] != terms.text_of[:-1]] = -1
        self._roles = self._rhetoric(texts) if terms.language.code == "en" else {}

    @property
    def is_paper(self) -> bool:
        """Whether the text is in English and its authors speak of their own work."""
        return bool(self._roles)

    def _rhetoric(self, texts: Sequence[str]) -> dict[str, Floats]:
        lowered = [text.lower() for text in texts]
        cues = {
            name: np.array([bool(cue.search(text)) for text in lowered], float)
            for name, cue in _CUES.items()
        }
        own_work = cues["own work"]
        claims = np.flatnonzero(own_work * (cues["proposing"] + cues["finding"]))
        # A claim in a quotation is somebody else's.
        authors_claims = sum(not _REPORTED.search(lowered[unit]) for unit in claims)
        if authors_claims < max(len(texts) / _UNITS_A_CLAIM, 1):
            return {}
        before, after = _neighbours(own_work)
        return cues | {
            "any": np.ones(len(texts)),
            "own proposal": own_work * cues["proposing"],
            "after own work": before,
            "before own work": after,
            "own work so far": own_work.cumsum() / own_work.sum(),
            "before any own work": (own_work.cumsum() == 0).astype(float),
            "position": self._position,
        }

    def of(self, sentence: int) -> dict[str, Floats]:
        """The pieces of evidence for one summary sentence, by the names that the weights have."""
        terms = self._pairing.terms
        wanted = self._pairing.counts(sentence) * terms.idf
        cosine = self._cosines(sentence, wanted)
        relative = _relative(cosine)
        order = np.argsort(-cosine, kind="stable")
        best = order[:_FEEDBACK]
        likeness = (terms.vectors @ terms.vectors[best].T).toarray()
        likeness[best, np.arange(len(best))] = 0  # Being like itself is no evidence.
        before, after = _neighbours(relative)
        return {
            "base": np.ones(len(terms)),
            "cosine": cosine,
            "root of cosine": np.sqrt(cosine),
            "relative cosine": relative,
            "rank": 1 / np.sqrt(1 + np.argsort(order)),
            "share of the summary": _relative(self._holds @ wanted),
            "word pairs": _relative(np.sqrt(self._shared_pairs(sentence))),
            "like the best": likeness @ relative[best],
            "like one of the best": (likeness * relative[best]).max(axis=1),
            "previous unit": before,
            "next unit": after,
            "length": np.log1p(np.minimum(self._lengths, 30)) / 3,
            "early": 1 - self._position,
            **self._cues_by_role(sentence),
        }

    def _cosines(self, sentence: int, wanted: Floats) -> Floats:
        """A term that the document lacks counts as much as its rarest."""
        pairing, terms = self._pairing, self._pairing.terms
        unknown = int((pairing.known[pairing.summary.content[sentence]] < 0).sum())
        length = np.sqrt(wanted @ wanted + unknown * terms.idf.max(initial=1) ** 2)
        return np.asarray(terms.vectors @ wanted / max(length, 1))

    def _shared_pairs(self, sentence: int) -> Ints:
        """Per unit, how many of its pairs of neighbouring words the summary sentence has too."""
        terms = self._pairing.terms
        pairs = np.unique(_pairs(self._pairing.stems_in(sentence), len(terms.stems)))
        shared = np.isin(self._pairs, pairs[pairs >= 0], kind="sort")
        return np.bincount(terms.text_of[:-1][shared], minlength=len(terms))

    def _cues_by_role(self, sentence: int) -> dict[str, Floats]:
        """In a paper, each cue once for each role. Only those of the sentence's role are not 0."""
        stated = role_of(self._pairing.sentences[sentence])
        absent = np.zeros(len(self._position))
        return {
            f"{role}: {name}": cue if role == stated else absent
            for role in ("problem", "method", "result")
            for name, cue in self._roles.items()
        }


def role_of(sentence: str) -> str:
    """What a summary sentence states, by its wording."""
    lowered = sentence.lower()
    if _STATES_PROBLEM.match(lowered):
        return "problem"
    if _STATES_METHOD.match(lowered):
        return "method"
    results = len(_STATES_RESULT.findall(lowered))
    problems = len(_CUES["problem"].findall(lowered))
    return "result" if results and results >= problems else "problem"


def _pairs(stems: Ints, count: int) -> Ints:
    """A number for each two neighbours; -1 if either is unknown."""
    return np.where(np.minimum(stems[:-1], stems[1:]) < 0, -1, stems[:-1] * count + stems[1:])


def _relative(values: Floats) -> Floats:
    return values / (values.max() or 1)


def _neighbours(values: Floats) -> tuple[Floats, Floats]:
    padded = np.pad(values, 1)
    return padded[:-2], padded[2:]

"""What each unit needs before it in a summary, and which units can open one."""

from __future__ import annotations

import re
from functools import cached_property

import numpy as np

from gistmark.suggest.anaphora.leaning import leans_back, opens_by_pointing
from gistmark.suggest.anaphora.lexicon import SUBJECTS, is_plural
from gistmark.suggest.anaphora.surnames import Surnames, names_in_full
from gistmark.suggest.anaphora.words import Words, sentence_words
from gistmark.suggest.cleaning import is_debris, is_quotation, junk, whole
from gistmark.suggest.source import Source
from gistmark.text.quotations import split_quotations

_LONGEST_CHAIN = 3
"""A unit that makes sense only after more units than this is left out."""
_OPENING = 6
"""How many of a document's first sentences may open a summary."""
_LEAD = 3
"""How many of them may do so even if an earlier one could."""
_SUBJECT_TERMS = 20
_SHORT = 5  # words
_NO_OPENING = re.compile(r"""^(?:["“`‘']|(?:\S+ ){1,5}also\b)""")
_PRESUMES = re.compile(r"(?:[^,]{1,60}, )?[Tt]he [a-z\d]")
_BARE_DESCRIPTION = re.compile(r"[Tt]he [a-z]+ (?:is|was|are|were|has|have|had|will|said|\w+ed)\b")
# One class of letters comes first, because that is quick to find.
_I = re.compile(r"[IMm](?<![\w'’-].)(?:(?<=^I)|(?<=[a-z,] I)|(?<=[Mm])y|(?<=m)e)(?![\w.-])")
_OPENING_QUOTE = re.compile('["“`‘]')


class Context:
    """Units are judged when they are asked about, since a summary looks at few of them."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._texts = source.texts
        self._is_whole = whole(source).tolist()
        self._owners = source.owners.tolist()
        self._is_english = source.language.code in ("en", "eng")
        self._surnames = [Surnames(document.text) for document in source.topic.documents]
        self._chains: dict[int, tuple[int, ...]] = {}
        self._namings: dict[int, list[list[int]]] = {}
        self._units_by_surname: dict[str, list[int]] = {}

    @classmethod
    def of(cls, source: Source) -> Context:
        return source.remember("context", lambda: cls(source))

    def chain(self, unit: int) -> tuple[int, ...]:
        """The unit after those that must stand straight before it; empty if it is unusable."""
        if unit not in self._chains:
            self._chains[unit] = self._find_chain(unit)
        return self._chains[unit]

    def _find_chain(self, unit: int) -> tuple[int, ...]:
        chain = [unit]
        while self._is_presentable(chain[0]):
            first = chain[0]
            if not self._leans(first):
                return tuple(chain)
            if len(chain) == _LONGEST_CHAIN or self._starts_document(first):
                break
            chain.insert(0, first - 1)
        return ()

    def namings(self, unit: int) -> list[list[int]]:
        """For each person named by surname alone, the usable units that give the full name."""
        if unit not in self._namings:
            self._namings[unit] = self._find_namings(unit)
        return self._namings[unit]

    def _find_namings(self, unit: int) -> list[list[int]]:
        if not self._is_english:
            return []
        owner = self._owners[unit]
        bare = self._surnames[owner].bare_in(self._texts[unit])
        namings = []
        for name in dict.fromkeys(surname.name for surname in bare):
            naming = self._units_naming(name)
            earlier = [other for other in naming if other < unit and self._owners[other] == owner]
            # If the running text has not named them before, its own readers did without.
            if earlier:
                elsewhere = [other for other in naming if self._owners[other] != owner]
                namings.append([other for other in earlier + elsewhere if self.chain(other)])
        return namings

    def needs(self, unit: int) -> list[list[int]]:
        """Of each list, one unit must come before this one."""
        previous = [[unit - 1]] if len(self.chain(unit)) > 1 else []
        return previous + self.namings(unit)

    def speaks_as_i(self, unit: int) -> bool:
        """Outside any quotation, so that a summary does not show who speaks."""
        text = self._texts[unit]
        speaker = _I.search(text) if self._is_english else None
        return speaker is not None and not _OPENING_QUOTE.search(text, 0, speaker.start())

    def presumed_term(self, unit: int) -> int | None:
        """The stem's number, if it opens as "The agreement was" does."""
        terms = self._source.terms.content[unit]
        presumes = self._is_english and _BARE_DESCRIPTION.match(self._texts[unit])
        return int(terms[0]) if presumes and len(terms) else None

    def _stands_alone(self, unit: int) -> bool:
        return len(self.chain(unit)) == 1 and not self.namings(unit)

    @cached_property
    def openers(self) -> list[int]:
        """The sentences near the start of a document that stand alone and name the subject."""
        openers = []
        for units in self._whole_by_document:
            first = next(filter(self._introduces, units[:_OPENING]), None)
            if first is None:
                continue
            # News often puts an anecdote before the sentence that says what happened.
            later = [unit for unit in units[:_LEAD] if unit > first]
            later = [unit for unit in later if not _PRESUMES.match(self._texts[unit])]
            openers += [first, *filter(self._introduces, later)]
        return openers

    def _introduces(self, unit: int) -> bool:
        if self._subject.isdisjoint(self._source.terms.content[unit].tolist()):
            return False
        return not _NO_OPENING.match(self._texts[unit]) and self._stands_alone(unit)

    @cached_property
    def _subject(self) -> set[int]:
        """The commonest terms, and those of the title."""
        terms, topic = self._source.terms, self._source.topic
        counts = np.bincount(terms.content.values, minlength=1)
        least = np.sort(counts)[-_SUBJECT_TERMS:][0]
        titled = terms.numbers_of(terms.terms_of(topic.title or ""))
        return {*np.flatnonzero(counts >= least).tolist(), *titled.tolist()}

    def _is_presentable(self, unit: int) -> bool:
        text = self._texts[unit]
        if not self._is_whole[unit] or unit in self._in_split_quotations:
            return False
        if junk(self._source)[unit] or is_quotation(text) or is_debris(text):
            return False
        return not (text.rstrip().endswith(("?", ":")) or self._is_cut_off(unit))

    def _is_cut_off(self, unit: int) -> bool:
        """Whether it starts in lower case among sentences that do not, as "mRNA" may."""
        opening = self._texts[unit].split(maxsplit=1)[0]
        return opening.isalpha() and opening.islower() and self._uses_capitals

    @cached_property
    def _uses_capitals(self) -> bool:
        return sum(text[:1].islower() for text in self._texts) * 4 < len(self._texts)

    def _leans(self, unit: int) -> bool:
        if not self._is_english:
            return False
        words = sentence_words(self._texts[unit])
        if self._starts_document(unit):
            # Nothing comes before it, so in "I love this kettle" the kettle is new.
            return opens_by_pointing(words)
        return leans_back(words) or _is_elliptical(words)

    def _starts_document(self, unit: int) -> bool:
        return unit in self._first_sentences

    @cached_property
    def _first_sentences(self) -> set[int]:
        return {units[0] for units in self._whole_by_document}

    @cached_property
    def _whole_by_document(self) -> list[list[int]]:
        by_document = self._source.by_document
        whole_units = ([unit for unit in units if self._is_whole[unit]] for units in by_document)
        return list(filter(None, whole_units))

    @cached_property
    def _in_split_quotations(self) -> set[int]:
        return {
            units[index]
            for units in self._source.by_document
            for run in split_quotations(self._texts[units.start : units.stop])
            for index in run
        }

    def _units_naming(self, surname: str) -> list[int]:
        if surname not in self._units_by_surname:
            self._units_by_surname[surname] = [
                unit
                for unit, text in enumerate(self._texts)
                if surname in text and self._is_whole[unit] and names_in_full(text, surname)
            ]
        return self._units_by_surname[surname]


def _is_elliptical(words: Words) -> bool:
    """A few words, or words with no verb, say little without what came before."""
    if sum(part != "mark" for part in words.parts) < _SHORT:
        return True
    if "verb" in words.parts or "function" not in words.parts:
        return False
    # The verb may be one that is not listed: after a pronoun or a plural, or itself ending in -s.
    return not any(word in SUBJECTS or is_plural(word) for word in words.lower)

"""The things and people that a sentence mentions, and which pronouns could stand for each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistmark.suggest.anaphora import lexicon
from gistmark.suggest.anaphora.lexicon import Agreement, is_plural, listed
from gistmark.suggest.anaphora.words import Words

_MEN = listed("""
    mr sir lord king prince duke emperor pope man boy father dad son brother husband uncle nephew
    grandfather gentleman guy boyfriend spokesman chairman businessman policeman monk priest""")
_WOMEN = listed("""
    mrs ms miss dame lady queen princess duchess empress woman girl mother mom mum daughter sister
    wife aunt niece grandmother girlfriend spokeswoman chairwoman actress widow nun madam""")
_ROLES = listed("""
    dr doctor professor prof president minister senator governor mayor judge general captain officer
    secretary director leader chief author writer poet teacher student friend child baby person
    someone somebody patient driver owner manager lawyer nurse player coach victim suspect stranger
    neighbour neighbor boss artist scientist researcher spokesperson candidate official soldier""")
_GROUPS = listed("""
    government company team group band family committee council party army staff public audience
    crowd couple club firm board court community organisation organization association agency
    everyone everybody anyone someone somebody person""")
_NOT_PERSONS = _GROUPS | listed("""
    university college school institute academy society museum library church city county state
    states republic kingdom island islands river lake mountain park street road square bridge center
    centre department ministry office union prize award war times news inc ltd corporation english
    french german american british european chinese russian spanish italian""")
_DATES = listed("""
    january february march april may june july august september october november december monday
    tuesday wednesday thursday friday saturday sunday year years month months week weeks day days
    time times hours minutes decades centuries""")
_NO_NAME_AFTER = listed("the a an in at near into throughout across")


Fit = dict[Agreement, float]


class Noun(NamedTuple):
    place: int
    """Of the last word."""
    head: str
    fit: Fit
    """From 0 to 1, how well each kind of pronoun suits it."""
    prominence: float
    """Subjects have most, and the objects of prepositions least."""


def _runs(words: Words, common: set[str]) -> Iterator[tuple[int, int, bool]]:
    """The first and last places of each run of nouns, and whether it is a name."""
    first, was_name = -1, False
    for place, (form, part) in enumerate(zip(words.forms, words.parts, strict=True)):
        name = (
            form[0].isupper()
            and words.cased
            and part != "function"
            and (part == "noun" and form.lower() not in common if place == 0 else form != "I")
        )
        noun = name or part == "noun"
        if noun and not name and first >= 0 and not was_name and is_plural(words.at(place - 1)):
            noun = bool(words.tags[place])  # What follows a plural is mostly its verb.
        if first >= 0 and (not noun or (was_name and not name)):
            yield first, place - 1, was_name
            first = -1
        if noun:
            first, was_name = place if first < 0 else first, name
    if first >= 0:
        yield first, len(words.forms) - 1, was_name


def _gender(word: str) -> Fit | None:
    if word in _MEN or word in _WOMEN:
        return {"he" if word in _MEN else "she": 0.9}
    return {"he": 0.6, "she": 0.6} if word in _ROLES else None


def _common_fit(head: str) -> Fit:
    if head in _DATES:
        return {}
    if is_plural(head):
        return {"they": 0.9}
    return _gender(head) or {"it": 0.8, "they": 0.8 if head in _GROUPS else 0.1}


def _is_predicate(words: Words, first: int, last: int) -> bool:
    """A lone untagged word after "is" or "very" is mostly an adjective."""
    if first < last or words.tags[first] or is_plural(words.lower[first]):
        return False
    return words.at(first - 1) in lexicon.BE or words.part(first - 1) == "adverb"


def nouns_by_sentence(sentences: Sequence[Words]) -> list[list[Noun]]:
    common = {form for words in sentences for form in words.forms if form.islower()}
    runs = [list(_runs(words, common)) for words in sentences]
    names = _name_fits(sentences, runs)
    found = []
    for words, own in zip(sentences, runs, strict=True):
        nouns: list[Noun] = []
        subject = next((at for at, w in enumerate(words.lower) if w in lexicon.SUBJECTS), math.inf)
        for first, last, name in own:
            head = words.lower[last]
            fit = names[head] if name else _common_fit(head)
            if nouns and words.at(first - 1) == "and" and nouns[-1].place == first - 2:
                fit = {**fit, "they": max(fit.get("they", 0), 0.7)}
            lead = first - 1
            while (
                words.part(lead) in ("adjective", "number") or words.at(lead) in lexicon.DETERMINERS
            ):
                lead -= 1
            oblique = words.at(lead) in lexicon.PREPOSITIONS
            if fit and (name or not _is_predicate(words, first, last)):
                nouns.append(
                    Noun(last, head, fit, 0.7 if oblique else 0.8 if subject < first else 1)
                )
                subject = subject if oblique else min(subject, first)
        found.append(nouns)
    return found


def _name_fits(
    sentences: Sequence[Words], runs: Sequence[Sequence[tuple[int, int, bool]]]
) -> dict[str, Fit]:
    """By a name's last word, what the whole document shows of the thing or person that has it."""
    signs: dict[str, Counter[str]] = {}
    for words, own in zip(sentences, runs, strict=True):
        for first, last, name in own:
            if not name:
                continue
            seen = signs.setdefault(words.lower[last], Counter())
            before, after = words.at(first - 1), words.at(last + 1)
            title = _gender(words.at(first - 2) if before == "." else words.at(first))
            if title or after in lexicon.SAYING or "who" in (after, words.at(last + 2)):
                seen["person"] += 2
                seen.update(list(title) if title and len(title) == 1 else [])
            elif before in _NO_NAME_AFTER and after != "'s":
                seen["thing"] += 1
            elif before not in lexicon.PREPOSITIONS and (words.part(last + 1) == "verb"):
                seen["person"] += 1
    return {head: _name_fit(head, seen) for head, seen in signs.items()}


def _name_fit(head: str, seen: Counter[str]) -> Fit:
    if head in _DATES:
        return {}
    if head in _NOT_PERSONS or seen["thing"] > seen["person"]:
        return {"it": 0.8, "they": 0.7 if is_plural(head) else 0.3}
    if seen["he"] != seen["she"]:
        return {"he" if seen["he"] > seen["she"] else "she": 1}
    person = 0.9 if seen["person"] > 1 else 0.6 if seen["person"] else 0.35
    return {"he": person, "she": person, "it": 0.6, "they": 0.6 if is_plural(head) else 0.2}

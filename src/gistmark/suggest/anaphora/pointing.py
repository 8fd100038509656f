"""Demonstratives and definite descriptions: which uses point back, and how far each phrase runs."""

from __future__ import annotations

from gistmark.suggest.anaphora import lexicon
from gistmark.suggest.anaphora.lexicon import listed
from gistmark.suggest.anaphora.words import Words

_JOINING_TAGS = listed("SCONJ IN IN/that WDT ADV RB")
_OPENERS = (
    (lexicon.CONJUNCTIONS - {"so"})
    | lexicon.QUESTION_WORDS
    | listed("""
    think guess mean suppose hope that well now oh yes yeah no okay not maybe perhaps then""")
)
_TAKE_OBJECTS = listed("do does did doing done") | lexicon.MODALS
_HERE_AND_NOW = listed("""
    paper article study section chapter report essay book page guide work thesis morning afternoon
    evening week weekend month year century season days""")
_RESTRICTING = listed("of who whom whose which that where")
_SELF_EXPLAINING = listed("""
    first last only next best worst most least following world sun moon earth sky internet past
    future public weather fact""")
_OCCASIONS = listed("day night morning evening week month year summer winter time way same")
_ENDS = {"", ".", "?", "!", ";", ")"}
_LONGEST_PHRASE = 5


def phrase_end(words: Words, place: int) -> int:
    """The last noun of the phrase that a determiner opens, or its own place if it stands alone."""
    last, plural = place, words.at(place) in ("these", "those")
    for ahead in range(place + 1, place + 1 + _LONGEST_PHRASE):
        word, part = words.at(ahead), words.part(ahead)
        if last > place and word in ("last", "next"):
            break
        if part == "noun":
            many = not words.tags[ahead] and lexicon.is_plural(word)
            # After "this", a word in -s is a verb.
            if many and words.at(place) in ("this", "that"):
                break
            last = ahead
            if many:
                break
        elif last > place or not (
            part in ("adjective", "number")
            or (
                part == "verb"
                and word.endswith(("ed", "ing"))
                and (plural or words.at(place) == "the")
            )
        ):
            break
    return last


def is_demonstrative(words: Words, place: int) -> bool:
    """Whether a word is one, as the "that" of "said that" or "the dog that barked" is not."""
    if words.at(place) != "that":
        return True
    before, after = words.at(place - 1), words.at(place + 1)
    if words.tags[place] in _JOINING_TAGS:
        return False
    if words.tags[place] in ("DET", "DT"):
        return True
    if after == "'s" or after in _ENDS:
        return after != "'s" or words.part(place - 1) != "noun" or before in _OPENERS
    if before in lexicon.PREPOSITIONS and before not in ("in", "except"):
        return True
    if after in lexicon.SUBJECTS or after in lexicon.DETERMINERS:
        return False
    if after in _OCCASIONS and words.part(place + 2) != "verb":
        return True
    # A clause needs a verb, so a lone noun at the end is no clause.
    lone_noun = words.part(place + 1) == "noun" and words.at(place + 2) in _ENDS
    if lone_noun and words.part(place - 1) == "verb":
        return True
    opens = (
        place == 0
        or before in _OPENERS
        or (before != "," and words.part(place - 1) == "mark" and before not in ")]'")
    )
    if before in ("and", "but", "or") and "that" in words.lower[max(place - 40, 0) : place]:
        return False
    if before in (",", "so"):
        return after in ("'s", "is", "was", "means", "way") and words.at(place + 2) != ","
    if before == "in":
        return words.part(place + 1) == "noun" and not lexicon.is_plural(after)
    return opens or before in _TAKE_OBJECTS


def why_not_pointing_back(words: Words, place: int, last: int) -> str | None:
    """Of a demonstrative or "the", whose phrase ends at `last`."""
    word, after = words.at(place), words.at(last + 1)
    if word == "the":
        if after in _RESTRICTING or after in lexicon.SUBJECTS:
            return "is explained by the words that follow"
        if _SELF_EXPLAINING.intersection(words.lower[place : last + 1]):
            return "names something that needs no introduction"
        return "is a name" if words.cased and words.forms[last][0].isupper() else None
    if word in ("this", "these") and words.at(last) in _HERE_AND_NOW:
        return "points to the text itself or to its time"
    if word in ("that", "those") and last == place and after in _RESTRICTING | {"with", "in"}:
        return "is explained by the words that follow" if word == "those" or after == "of" else None
    return "points forward" if after == ":" and last == place else None

"""The word classes that several rules share, and a guess at any word's part of speech."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal

Agreement = Literal["he", "she", "it", "they"]
Part = Literal["noun", "verb", "adjective", "adverb", "function", "number", "mark"]


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


PRONOUNS: dict[str, Agreement] = {
    "he": "he", "him": "he", "his": "he", "himself": "he",
    "she": "she", "her": "she", "hers": "she", "herself": "she",
    "it": "it", "its": "it", "itself": "it",
    "they": "they", "them": "they", "their": "they", "theirs": "they", "themselves": "they",
}  # fmt: skip
POSSESSIVES = listed("my your his her its our their")
SUBJECTS = listed("i you he she it we they there")
DEMONSTRATIVES = listed("this that these those")
DETERMINERS = (
    POSSESSIVES
    | DEMONSTRATIVES
    | listed("the a an some any no every each another all both either neither many most several")
)
PREPOSITIONS = listed("""
    about above across after against along among amongst around as at before behind below
    beneath beside besides between beyond by despite during except for from in inside into like
    near of off on onto outside over per since than through throughout to toward towards under
    unlike until upon via with within without""")
CONJUNCTIONS = listed("""
    and but or nor so yet because although though while whereas if unless when whenever where
    wherever whether once""")
QUESTION_WORDS = listed("who whom whose which what why how when where")
BE = listed("is was are were be been being am 's 're 'm")
MODALS = listed("will would can could may might must shall should 'll 'd ca wo cannot")
AUXILIARIES = BE | MODALS | listed("has have had having 've do does did")
ADVERBS = listed("""
    not n't also still just now then never always often sometimes very too quite rather even
    ever already almost perhaps maybe indeed thus therefore however here soon later again far
    much more less pretty somewhat well nevertheless nonetheless moreover otherwise instead
    seldom today long up down out away back kinda""")
SAYING = listed("""
    said says say told tells added adds stated states wrote writes explained explains noted
    argued argues claimed asked replied believes believed thinks thought announced admitted
    recalled""")
VERBS = SAYING | listed("""
    seem seems appear appears become becomes became make makes made take takes took taken give
    gives gave given get gets got go goes went gone come comes came see sees saw seen know knows
    knew known find finds found think tell mean means meant keep keeps kept let lets put puts
    bring brings brought begin begins began begun feel feels felt left held holds led leads met
    ran won lost sent built grew grown fell stood sat spoke written shown shows suggest suggests
    include includes allow allows provide provides require requires remain remains happen
    happens contains involves depends explain want wants helps looks sounds lies offers
    indicates implies creates makes tends occurs exists consists represents serves reflects
    enables ensures prevents follows applies raises leaves reduces gives seeks believe
    understand try tries ask born paid bought taught caught chose drove drew threw ate heard
    sold told broke sank sang swam rang flew blew hid shook slid slept swept wept woke wore tore
    stole struck hung dug fought sought fled froze rode forgot understood spent lent bent lay
    hit""")
_FUNCTION_WORDS = (
    DETERMINERS | PREPOSITIONS | CONJUNCTIONS | QUESTION_WORDS | SUBJECTS | PRONOUNS.keys()
) | listed("me us mine yours ours myself yourself ourselves such other yes oh ok okay")
_NOUNS_IN_LY = listed("family italy july ally supply assembly rally fly belly monopoly anomaly")
_ADJECTIVE = re.compile(r".{2,}(?:ous|ful|less|ible|able|ical|ional|ish|ive)|.{5,}(?:ic|est)")
_PARTICIPLE = re.compile(r".{2,}[^e]ed|.*[aeiouy].*ing")
_NOUNS_LIKE_VERBS = re.compile(r"\w*thing|building|morning|evening|meeting|painting|hundred")
_IRREGULAR_PLURALS = listed("""
    people men women children police data media criteria phenomena bacteria feet teeth mice
    geese cattle folk others alumni fungi larvae""")
_TAG_PARTS: dict[str, Part] = {
    "NO": "noun", "NN": "noun", "NP": "noun", "PROPN": "noun", "VE": "verb", "VB": "verb",
    "VV": "verb", "VH": "verb", "AU": "verb", "MD": "verb", "ADJ": "adjective", "JJ": "adjective",
    "ADV": "adverb", "RB": "adverb", "NU": "number", "CD": "number",
}  # fmt: skip


@lru_cache(1 << 16)
def guess_part(word: str) -> Part:
    """Of a lower-cased word. What nothing speaks against is a noun."""
    if word in AUXILIARIES or word in VERBS:
        return "verb"
    if word in _FUNCTION_WORDS:
        return "function"
    if word in ADVERBS or (word.endswith("ly") and word not in _NOUNS_IN_LY):
        return "adverb"
    if not word[0].isalpha():
        return "number" if word[0].isdigit() else "mark"
    if _PARTICIPLE.fullmatch(word) and not _NOUNS_LIKE_VERBS.fullmatch(word):
        return "verb"
    return "adjective" if _ADJECTIVE.fullmatch(word) else "noun"


def tagged_part(tag: str) -> Part | None:
    """Of a universal or Penn tag, if it is one of an open class."""
    return _TAG_PARTS.get(tag) or _TAG_PARTS.get(tag[:2])


def is_plural(noun: str) -> bool:
    if noun.endswith("s"):
        return not noun.endswith(("ss", "us", "is", "ics", "news"))
    return noun in _IRREGULAR_PLURALS

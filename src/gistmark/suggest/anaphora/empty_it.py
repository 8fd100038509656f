"""Non-referential "it", by patterns in the manner of Paice and Husk (1987).

Patterns match lower-cased words, each followed by one space.
"""

from __future__ import annotations

import re

from gistmark.suggest.anaphora import lexicon
from gistmark.suggest.anaphora.lexicon import any_of
from gistmark.suggest.anaphora.words import Words

_WORD = r"(?:[\w'][^ ]* )"
_ADVERB = rf"(?:{any_of(lexicon.ADVERBS)}|(?!(?:un)?likely )\w+ly |{any_of('so all as most')})"
_ASIDE = rf"(?:, {_WORD}{{1,4}}, |of course |in fact |at least |no longer |(?:kind|sort) of |a (?:little bit|bit|little|lot) )"
_FILL = rf"(?:{_ADVERB}|{_ASIDE}){{0,4}}"
_RAISING = r"(?:(?:seem|appear|tend|happen|continue)(?:s|ed|d)? |turn(?:s|ed)? out |going |used |ought |got |ha[sd] |have |beginning |starting |likely )"
_HELPERS = rf"(?:{any_of(lexicon.AUXILIARIES)}|{_ADVERB}|{_ASIDE}|{_RAISING}to |gonna ){{0,6}}"
_LINKING = any_of(r"""
    is was 's be been being becomes? became becoming seem(?:s|ed)? appear(?:s|ed)? remain(?:s|ed)?
    feels? felt gets? got getting proves? proved proven look(?:s|ed)? sound(?:s|ed)? grew""")
_COPULA = rf"{_HELPERS}{_LINKING}{_FILL}(?:(?:considered|deemed|thought|found|made) {_FILL})?"
_STATUS = any_of(
    r"""
    (?:un|in|im|il|ir)?(?:important|possible|necessary|likely|clear|certain|common|usual|fair|wise
    |safe|easy|reasonable|natural|appropriate|legal|logical|practical|convenient|true|fortunate
    |acceptable|helpful|pleasant|polite|realistic|surprising|conceivable|probable|plausible|ethical
    |moral|responsible|healthy|comfortable|sufficient|efficient|normal|relevant|known|lawful)
    easier easiest hard(?:er|est)? difficult tough(?:er)? tricky simple(?:r|st)? good better best
    bad worse worst great nice(?:r)? fine ok okay alright cool fun funny odd strange weird sad rare
    essential vital crucial critical imperative obvious evident apparent plain doubtful useful
    useless pointless worthwhile advisable desirable preferable customary typical traditional
    mandatory compulsory interesting amazing exciting tempting striking remarkable notable
    noteworthy significant ironic wrong right proper rude silly stupid foolish crazy absurd
    ridiculous smart sensible prudent dangerous risky safe(?:r|st) cheap(?:er|est)? expensive costly
    quicker faster feasible inevitable wonderful lovely terrible awful horrible painful lucky enough
    challenging frustrating annoying embarrassing disappointing encouraging shocking refreshing
    rewarding understandable arguable debatable questionable beneficial instructive straightforward
    awkward scary awesome fantastic curious kind urgent key ideal fitting premature fashionable
    misleading surreal fascinating""".replace("\n    |", "|")
)
_STATUS_NOUN = any_of(r"""
    idea shame pity mistake pleasure honou?r privilege relief surprise wonder miracle coincidence
    accident secret fact myth duty job responsibility task goal aim intention policy practice custom
    tradition crime offen[cs]e sin challenge struggle time turn fault business place belief opinion
    view hope understanding impression experience case thing matter question mystery waste stretch
    exaggeration joy shock knowledge sense luck rule requirement priority decision choice norm""")
_REPORTED = any_of(r"""
    said believed thought known reported rumou?red claimed alleged argued assumed supposed presumed
    expected anticipated hoped feared estimated predicted suggested proposed recommended advised
    agreed decided determined concluded found discovered shown demonstrated proved proven established
    revealed announced confirmed noted observed seen felt understood accepted acknowledged
    recogni[sz]ed stated mentioned remembered emphasi[sz]ed stressed hypothesi[sz]ed speculated
    suspected considered held ruled required requested learn(?:ed|t) denied inferred pointed""")
_MEANT_TO = any_of("decided agreed recommended advised proposed hoped planned forbidden suggested")
_SUBJECT = any_of(lexicon.SUBJECTS)
_NOUN_START = rf"(?:{_SUBJECT}|{any_of(lexicon.DETERMINERS)})"
_CLAUSE = any_of("that whether if how why what who which where when")
_FOR = rf"(?:(?:for|of) {_WORD}{{1,8}}?)"
# An infinitive with a gap, as in "it is easy to use", has a referring subject.
_INFINITIVE = rf"(?:not )?to (?!{_NOUN_START}|(?:me|us|him|them) )(?:, |{_WORD}(?![.;!?] |, (?:and|but|so) |and it |but )|(?:say|tell|know|ask|go|leave|wait|stop|wonder|worry|fail|cry|walk|disagree) )"
_GERUND = r"(?:not )?(?!\w*thing |during |including |according |considering )\w{2,}ing "
_TO_SOMEONE = rf"(?:(?:to|for|from|in|at|by|among|on) {_WORD}{{1,5}}?)"
_JOINED = rf"(?:(?:, )?(?:and|or|but|if not|,) {_FILL}{_WORD}(?:, )?)?"
_PERSON = any_of("me you him her us them people anyone everyone")
_WEATHER = any_of("""
    raining snowing drizzling pouring hailing sleeting thundering sunny cloudy windy foggy rainy
    snowy stormy humid muggy overcast""")
_AMBIENT = any_of("""
    (?:cold|warm|cool|dark|light|late|earl)(?:e?r)? early hot(?:ter)? chilly freezing quiet wet""")
_TIME = any_of(r"""
    (?:mid)?night noon midday morning afternoon evening dawn dusk daylight spring summer autumn winter
    (?:mon|tues|wednes|thurs|fri|satur|sun)day january february march april june july august
    september october november december christmas (?:bed|lunch|dinner|day|night)time""")
_PERIOD = any_of("(?:second|minute|hour|day|week|month|year|decade|age|moment)s? while time long")
_END = r"(?:[.,;:!?] |(?:and|but|when|before|by|now|already|outside|out|here|there|today|in) )"
_NUMBER = any_of(r"\d[\d:.]* one two three four five six seven eight nine ten eleven twelve")
_POSTPONED = "stands for a clause that follows"

_AS_SUBJECT = {
    _POSTPONED: [
        rf"{_COPULA}{_STATUS}{_JOINED}{_FILL}(?:{_FOR}?{_INFINITIVE}|{_TO_SOMEONE}?{_CLAUSE})",
        rf"{_COPULA}{_STATUS}(?:{_SUBJECT}|{_GERUND}|the {_WORD}{{1,3}}{any_of(lexicon.AUXILIARIES)})",
        rf"{_COPULA}\w+(?:ous|ful|less|[ai]ble|ive|al|ic|[ae]nt) (?:that |whether |{_FOR}{_INFINITIVE})",
        rf"{_COPULA}(?:(?!(?:the|this|that) (?!case ))(?:{_WORD}){{0,3}}?){_STATUS_NOUN}{_FOR}?(?:{_INFINITIVE}|whether )",
        rf"{_COPULA}(?:an? |no |my |our |the (?=case ))(?:{_STATUS})?{any_of('shame pity wonder miracle coincidence accident secret fact myth surprise belief opinion view hope understanding impression case mystery relief')}(?:{_CLAUSE}|{_SUBJECT})",
        rf"{_COPULA}the {_STATUS_NOUN}of {_WORD}{{1,5}}{_INFINITIVE}",
        rf"{_COPULA}(?:worth (?:{_WORD}{{0,2}}){_GERUND}(?![.,;!?] )|no (?:use|good|fun) {_GERUND}|up to {_WORD}{{1,4}}(?:to|whether) |too (?:late|early|soon) {_FOR}?to )",
        rf"{_HELPERS}(?:takes?|took|taken|taking|costs?) (?!place |part |on |over |up |its )(?:{_WORD}){{1,8}}?(?:{_INFINITIVE}|(?<=[se] )before )",
        rf"{_HELPERS}(?:help(?:s|ed)?|pays?|hurts?|suffices?|(?:makes?|made) {_WORD}{{0,2}}sense) (?:{_FOR}?to (?:have|know|be|think|remember|\w+ {_NOUN_START})|if |that )",
        rf"{_HELPERS}(?:(?:makes?|made) (?:{_WORD}{{0,2}}sense {_FOR}?to |{_WORD}{{1,2}}difference {_CLAUSE}|{_PERSON}{_WORD}(?:to (?:think|see|hear|know)|that) )|matter(?:s|ed)? {_FILL}{_TO_SOMEONE}?{_CLAUSE})",
        rf"{_HELPERS}(?:occur(?:s|red)? to|dawn(?:s|ed)? on|strikes?|struck|(?:surpris|amaz|pleas|annoy|bother|sadden|pain|shock|frighten|scar|hurt)(?:e?s|ed|e)?|worrie[sd]) {_PERSON}(?:as {_WORD})?(?:{_CLAUSE}|to )",
        rf"{_HELPERS}(?:remains? to be seen|goes without saying|stands to reason|follows (?:from {_WORD}{{1,3}})?that) ",
    ],
    "opens a passive of saying or thinking": [
        rf"{_COPULA}(?:{_REPORTED}(?:out )?{_FILL}{_TO_SOMEONE}?(?:that|whether) |{_REPORTED}(?:{_SUBJECT}|the )|{_MEANT_TO}(?:not )?to (?!be ))",
    ],
    "is the empty subject of a verb such as seem": [
        rf"{_HELPERS}(?:(?:seem|appear|happen|emerge|transpire)(?:s|ed|d)? |turn(?:s|ed)? out ){_FILL}(?:to {_WORD}{{1,2}})?(?:that |{_SUBJECT})",
        rf"{_HELPERS}(?:(?:seem|appear)(?:s|ed)? (?:to me )?(?:the |, )|turn(?:s|ed)? out (?:the |, ))",
        rf"{_HELPERS}(?:(?:seem|appear|look|sound|feel)(?:s|ed)? |felt |is |was |'s ){_FILL}(?:to me )?(?:as if |as though |like {_SUBJECT})",
        rf"{_HELPERS}(?:may|might|could) (?:well )?be that |(?:is|was|'s) (?:just|not|n't|only) that ",
    ],
    "opens a cleft sentence": [
        rf"{_COPULA}(?:not |n't )(?:until|till) ",
        rf"{_HELPERS}(?:is|was|'s) {_FILL}(?:in|at|on|during|through|after|because|from|with|for|by|here|there|then|when) (?:(?!so |such ){_WORD}){{0,9}}?that {_WORD}{{2}}",
        rf"{_HELPERS}(?:is|was|'s) {_FILL}(?:(?!an? |one ){_WORD}{{1,4}}who |(?:i|you|he|she|we|they|me|him|her|us|them|this|these) {_WORD}{{0,2}}that )",
    ],
    "speaks of time or weather": [
        rf"{_HELPERS}(?:(?:start|stop|begin|keep)\w* |began |kept )?(?:to )?(?:(?:rain|snow|drizzle|hail)(?:s|ed|d)? |{_WEATHER})",
        rf"{_COPULA}(?:{_WEATHER}|{_AMBIENT}(?:outside|out|today|tonight|in here) |(?:late|early|dark) {_END})",
        rf"{_COPULA}(?:(?:an? |early |late |past |after |about )?(?:{_AMBIENT}|{_WEATHER}|beautiful |lovely )?{_TIME}{_END}|(?:high |about )?time (?:for |to |that |{_SUBJECT}|[.!?] ))",
        rf"{_COPULA}(?:about |after |past )?(?:{_NUMBER}(?:o ' clock|[ap] \. m|[ap]m|in the morning) |(?:half|quarter) (?:past|to) |\d\d?:\d\d )",
        rf"{_COPULA}{_WORD}{{0,4}}{_PERIOD}(?:now )?(?:since|before|until) ",
    ],
}
_SUBJECT_RULES = [(why, re.compile("|".join(rules))) for why, rules in _AS_SUBJECT.items()]
_TAKES_OBJECT = re.compile(
    " "
    + any_of(r"""
    makes? made making finds? found finding thinks? thought consider(?:s|ed|ing)? deem(?:s|ed)?
    render(?:s|ed|ing)? believed? feels? felt""")
    + "$"
)
_OBJECT_RULE = re.compile(
    rf"{_FILL}(?:{_STATUS}|an? {_WORD}?(?:{_STATUS_NOUN}|point |habit )|{any_of(lexicon.POSSESSIVES)}{_WORD}"
    rf"|\w+(?:ous|ful|less|[ai]ble) ){_JOINED}{_FILL}(?:{_FOR}?{_INFINITIVE}|{_TO_SOMEONE}?(?:that|whether) )"
)
# Each is what comes before "it", and what comes after.
_IDIOMS = [
    (re.compile(rf" (?:{before}) $"), re.compile(after))
    for before, after in [
        ("when|if", r"(?:comes|came) (?:down )?to (?!an end |life |a )"),
        ("as|so", r"(?:happens|happened|turns out|turned out|were) [,.]"),
        ("if|had|were", r"(?:(?:was|were|had) )?(?:not|n't) (?:been )?for "),
        ("makes?|made|making", r"(?:to the |through |home |big |on time |out alive )"),
        ("takes?|took|taking", r"(?:easy |for granted that |upon \w+sel|that (?:you|he|she|we) )"),
        ("(?:see|sees|saw) to|(?:rumou?r|legend|tradition|word) ha[sd]", "that "),
        ("owes?|owed|leaves?|left", rf"(?:up )?to {_WORD}{{1,3}}to "),
        ("hates?|hated|loves?|loved|likes?|liked|appreciate", "(?:when|if) "),
        ("call(?:s|ed)?", "(?:a day|a night|quits) "),
        ("let 's face|damn|darn|god damn", ""),
        ("how 's|how is", r"going [?,]"),
        ("(?:time|day) (?:is|was)", r"(?:now )?\? "),
        ("(?:why|how) is|how can", "(?:be )?that "),
        (rf"(?:long|much) (?:does|did|will|would)", "(?:take|cost) (?:\\w+ ){0,3}to "),
        (rf"what(?: 's| is| was)?", r"(?:is |was |'s |feels |felt )?like (?:to |\w+ing )"),
        (rf"(?:how|however) {_STATUS[:-2]})", rf"{_COPULA}{_FOR}?{_INFINITIVE}"),
        ("what", rf"(?:takes|took|means|meant) {_FOR}?to "),
    ]
]
_INVERTED = re.compile(
    rf" (?:\^|[,:;']|and|but|so|or|why|how|when|nor) ({any_of(lexicon.AUXILIARIES)})(?:n't )?$"
)
_ALSO_CONJUNCTIONS = lexicon.listed("as after before since until than like for")


def why_empty(words: Words, place: int) -> str | None:
    """Why the "it" at a place refers to nothing, if it does not."""
    before, after = words.before(place, 4), words.after(place)
    if any(lead.search(before) and rest.match(after) for lead, rest in _IDIOMS):
        return "is part of a fixed phrase"
    if words.at(place - 1) in lexicon.PREPOSITIONS - _ALSO_CONJUNCTIONS:
        return None
    if _TAKES_OBJECT.search(before) and _OBJECT_RULE.match(after):
        return _POSTPONED
    if question := _INVERTED.search(before):
        after = question[1] + after
    return next((why for why, rule in _SUBJECT_RULES if rule.match(after)), None)

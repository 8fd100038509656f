"""The order in which to read an extract from several documents."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import groupby

from gistmark.text.document import Document
from gistmark.text.units import Units

_ISO_DATE = re.compile(r"\d{4}(-\d\d){0,2}(?!\d)")
_RELATED = 0.2


def reading_order(
    units: Units,
    places: Sequence[int],
    documents: Sequence[Document],
    needs: Iterable[Sequence[int]] = (),
) -> list[int]:
    """Antecedents first, then by date and position, except that related sentences come together.

    A document's own sentences keep their order, and nothing comes between one and its antecedent.
    """
    names = list(dict.fromkeys(units[place].document for place in sorted(places)))
    if len(names) < 2:
        return sorted(places)
    dates = {document.name: document.date for document in documents}
    if all(_ISO_DATE.match(dates.get(name, "")) for name in names):
        names.sort(key=dates.__getitem__)
    runs = _runs(units, sorted(places), needs)
    queues = [deque(runs[name]) for name in names]
    terms = _terms(units, places, documents)

    def likeness(first: int, second: int) -> float:
        shared = len(terms[first] & terms[second])
        return shared / (len(terms[first]) * len(terms[second])) ** 0.5 if shared > 1 else 0

    order = queues[0].popleft()
    while queues := list(filter(None, queues)):
        scores = [likeness(order[-1], queue[0][0]) for queue in queues]
        order += queues[scores.index(max(scores)) if max(scores) >= _RELATED else 0].popleft()
    return order


def _runs(
    units: Units, places: list[int], needs: Iterable[Sequence[int]]
) -> dict[str, list[list[int]]]:
    """Per document, the stretches of the extract that must not be broken up."""
    chosen = set(places)
    tied = {place for place in places if place - 1 in chosen}
    for unit, *antecedents in needs:
        if unit in chosen and (present := chosen.intersection(antecedents)):
            nearest = min(present, key=lambda place: abs(place - unit))
            tied.update(range(min(unit, nearest) + 1, max(unit, nearest) + 1))
    runs: defaultdict[str, list[list[int]]] = defaultdict(list)
    for name, own in groupby(places, key=lambda place: units[place].document):
        for place in own:
            if place not in tied or not runs[name]:
                runs[name].append([])
            runs[name][-1].append(place)
    return runs


def _terms(
    units: Units, places: Sequence[int], documents: Sequence[Document]
) -> dict[int, set[str]]:
    """Without those in most of the extract, which only name its topic."""
    from gistmark.text.language import language_of, words_of

    language = language_of(documents)
    words = {place: set(words_of(units[place].text)) - language.stop_words for place in places}
    terms = {place: set(language.stems(list(own))) for place, own in words.items()}
    most = max(len(places) / 2, 2)
    common = {
        t for t in set().union(*terms.values()) if sum(t in own for own in terms.values()) > most
    }
    return {place: own - common for place, own in terms.items()}

import random
from dataclasses import replace
from itertools import combinations

import pytest

from gistmark import Document, InputError, Link, Mark, Marking, Span, Topic
from gistmark.gold.marks import ADJUDICATOR, check_marking
from gistmark.gold.merging import merge

FIRST, SECOND = (
    Document.from_sentences(name, [f"Sentence {n} of {name}, in full." for n in range(6)])
    for name in ("first", "second")
)


def marked(annotator, groups, document=FIRST, score=1, **more):
    """`groups` has a letter for each sentence: its group, x for a lone mark, or a dot."""
    marks = tuple(
        Mark(span, score, None if group == "x" else group)
        for span, group in zip(document.sentences, groups, strict=False)
        if group != "."
    )
    return Marking(document.name, annotator, marks, **more)


def topic(*markings):
    return Topic("topic", (FIRST, SECOND), markings=markings)


def scores(marking):
    return {FIRST.sentences.index(mark.span): mark.score for mark in marking.marks}


def groups(marking):
    return [mark.group for mark in marking.marks]


def test_a_majority_marks_and_a_tie_does_not():
    two = marked("a", "xx", score=3), marked("b", "x.x")
    assert scores(*merge(topic(*two))) == {0: 2}
    assert scores(*merge(topic(*two, marked("c", ".x")))) == {0: 2, 1: 2}
    assert scores(*merge(topic(*two), "mean")) == {0: 2, 1: 1.5, 2: 0.5}
    with pytest.raises(InputError, match="majority, mean, adjudicated"):
        merge(topic(), "vote")


def test_clauses_and_paragraphs_are_projected_onto_sentences():
    clauses = Marking("first", "a", (Mark(Span(0, 8)), Mark(Span(9, 12), 3)))
    passage = Marking("first", "b", (Mark(Span(0, FIRST.sentences[1].end + 1)),))
    assert scores(*merge(topic(clauses, passage), "mean")) == {0: 2, 1: 0.5}
    assert merge(topic(clauses))[0] is clauses


def test_whose_work_counts():
    done, begun = marked("a", "x"), marked("b", ".x", finished=False)
    guess, ruling = marked("lead", "..x", predicted=True), marked(ADJUDICATOR, "...x")
    assert merge(topic(done, begun, guess, replace(ruling, finished=False))) == (done,)
    assert merge(topic(begun, guess)) == (begun,)
    assert merge(topic(guess)) == (guess,)
    assert merge(topic(guess, replace(guess, annotator="luhn")))[0].predicted
    assert not merge(topic(begun, replace(begun, annotator="c")))[0].finished
    other = marked("a", "x", SECOND)
    assert merge(topic(done, marked("b", "x"), ruling, other), "mean") == (ruling, other)
    assert merge(topic(done, ruling, other), "adjudicated") == (ruling,)


def test_links_need_a_majority_and_keep_their_alternatives():
    given = {
        "a": (Link(4, (0, 1)), Link(4, (3,)), Link(5, (2,))),
        "b": (Link(4, (0, 1, 2)), Link(4, (3,))),
        "c": (Link(5, (1,)),),
    }
    (merged,) = merge(topic(*(marked(who, "", links=own) for who, own in given.items())))
    assert merged.links == (Link(4, (0, 1)), Link(4, (3,)))


def test_groups_match_a_brute_force_closure():
    rng = random.Random(0)
    for _ in range(200):
        given = {who: rng.choices("gghk.x", k=12) for who in "abcd"[: rng.randint(2, 4)]}
        work = [marked(who, own[:6]) for who, own in given.items()]
        work += [marked(who, own[6:], SECOND) for who, own in given.items()]
        expected = [{place} for place in range(12)]
        for i, j in combinations(range(12), 2):
            if 2 * sum(own[i] == own[j] not in ".x" for own in given.values()) > len(given):
                joined = expected[i] | expected[j]
                expected = [joined if n in joined else each for n, each in enumerate(expected)]
        found = {}
        for offset, document, each in zip(
            (0, 6), (FIRST, SECOND), merge(topic(*work)), strict=True
        ):
            check_marking(document, each)
            found |= {offset + document.sentences.index(m.span): m.group for m in each.marks}
        for i, j in combinations(found, 2):
            assert (found[i] is not None and found[i] == found[j]) == (j in expected[i])


def test_a_merged_group_joins_that_of_a_document_with_one_annotator():
    alone = marked("a", "gh", SECOND)
    merged, kept = merge(topic(marked("a", "ggkk"), marked("b", "hhhh"), alone))
    assert kept is alone
    assert groups(merged) == ["g", "g", "h.2", "h.2"]


@pytest.mark.parametrize("later", [["a", "b"], ["b"]])
def test_group_names_hold_across_update_sets(later):
    earlier = Topic("A", (FIRST,), markings=(marked("a", "gh"), marked("b", "kg")))
    own = {"a": marked("a", "hgmm", SECOND), "b": marked("b", "gkhh", SECOND)}
    update = Topic("B", (SECOND,), markings=tuple(own[who] for who in later), known=(earlier,))
    old, new = groups(*merge(earlier)), groups(*merge(update))
    assert new[:2] == old[::-1]
    assert new[2] == new[3]
    assert len({*old, *new} - {None}) == 3

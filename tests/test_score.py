"""Scores and oracles on marked documents."""

import itertools
import random

import pytest

import gistmark
from gistmark import Document, Link, Mark, Marking, Span, Topic
from tests.samples import save

LINES = [
    '<s ID="s0"><IMPORTANT>The council met on Monday.</IMPORTANT></s>',
    '<s ID="s1">Engineers inspected the cables.</s>',
    '<s ID="s2"><IMPORTANT GROUP="g1" SCORE="3">The bridge will close in May.</IMPORTANT></s>',
    '<s ID="s3">A ferry was hired from Oslo.</s>',
    '<s ID="s4">Drivers complained, but '
    '<IMPORTANT GROUP="g1">the crossing will shut soon</IMPORTANT>.</s>',
    '<s ID="s5"><IMPORTANT LINK="s3">It carries forty cars.</IMPORTANT></s>',
    '<s ID="s6"><IMPORTANT LINK="s1" SCORE="2">They found deep rust.</IMPORTANT></s>',
    '<s ID="s7">Rain fell all week.</s>',
]


@pytest.fixture
def marked(tmp_path):
    return save(tmp_path, "bridge.xml", f"<text><p>{' '.join(LINES)}</p></text>")


def test_the_worked_example(marked, run):
    (found,) = run("score", marked, "--extract", "2,3,4,5,6,7", "--json").records
    figures = [found[key] for key in ("precision", "recall", "f", "redundancy", "cohesion")]
    assert figures == pytest.approx([3 / 5, 3 / 4, 2 / 3, 1 / 6, 1 / 2])
    assert found["weighted_recall"] == 6 / 7
    assert found["redundant"] == [{"unit": 4, "repeats": 2}]
    assert found["dangling"] == [{"unit": 6, "anaphor": "", "antecedents": [1]}]
    shown = run("score", marked, "--extract", "2,3,4,5,6,7").out
    assert "4 repeats 2: Drivers" in shown
    assert "6 needs 1: They found" in shown


def test_an_extract_as_text(marked, tmp_path):
    text = "the bridge will close in May. It carries forty cars. Nobody wrote this line."
    for found in (
        gistmark.score(marked, text=text),
        gistmark.score(marked, save(tmp_path, "e.txt", text)),
    ):
        assert (found.useful, found.precision) == ((2, 5), 2 / 3)
        assert found.unmatched == ("Nobody wrote this line.",)
    assert (
        gistmark.score(
            marked, text=["Rain fell all week.", *["The council met on Monday."] * 2]
        ).redundancy
        == 1 / 3
    )


def test_undefined_figures_say_why(marked, run):
    empty = gistmark.score(marked, [])
    assert (empty.precision, empty.f, empty.recall, empty.reason) == (
        None,
        None,
        0,
        "the extract is empty",
    )
    wrong = gistmark.score(marked, [7])
    assert (wrong.f, wrong.cohesion) == (0, None)
    assert "no sentence 8" in run("score", marked, "--extract", "8").refusal


def test_oracles_on_marks(marked, run, tmp_path):
    def best(*options):
        (found,) = run("oracle", marked, *options, "--json").records
        return found["indices"], found["unique_weight"]

    assert best("--words", 10) == ([2, 6], 5)
    assert best("--words", 11, "--cohesive") == ([0, 2], 4)
    assert best("--sentences", 1, "--unit", "paragraphs") == ([0], 7)
    old = save(
        tmp_path, "old.xml", '<text><s><IMPORTANT GROUP="g1">It may shut.</IMPORTANT></s></text>'
    )
    assert best("--sentences", 1, "--known", old) == ([6], 2)
    assert gistmark.score(marked, [2], known=old).redundant == ((2, None),)
    assert (
        "no mark or SCU label"
        in run("oracle", save(tmp_path, "a.txt", "Hi."), "--words", 5).refusal
    )


def test_a_clause_costs_only_its_own_words():
    document = Document.from_sentences(
        "d", ["Many drivers complained loudly, but the bridge will shut."]
    )
    topic = Topic("t", (document,), markings=(Marking("d", "a", (Mark(Span(36, 56)),)),))
    assert gistmark.oracle(topic, words=5).text == ""
    assert gistmark.oracle(topic, words=5, unit="clauses").text == "but the bridge will shut."


def test_a_mark_over_several_sentences_counts_on_each():
    document = Document.from_sentences("d", ["One two.", "Three four.", "Five."])
    marking = Marking("d", "a", (Mark(Span(0, 20), 2),), finished=False)
    found = gistmark.score(Topic("t", (document,), markings=(marking,)), [1, 2])
    assert (found.recall, found.unjudged) == (1 / 2, (2,))


def test_cohesive_oracles_equal_brute_force_by_the_scorer():
    rng = random.Random(0)
    for _ in range(40):
        document = Document.from_sentences(
            "d", [f"s{i} " + "w " * rng.randrange(4) + "." for i in range(7)]
        )
        marks = [
            Mark(s, rng.randint(1, 3), rng.choice([None, "a", "b"])) for s in document.sentences
        ]
        links = [
            Link(i, tuple(rng.sample(range(i), min(i, rng.randint(1, 2)))))
            for i in rng.choices(range(1, 7), k=3)
        ]
        marking = Marking("d", "a", tuple(rng.sample(marks, 4)), tuple(links))
        topic = Topic("t", (document,), markings=(marking,))
        scores = [
            gistmark.score(topic, c) for n in range(4) for c in itertools.combinations(range(7), n)
        ]
        found = gistmark.score(topic, gistmark.oracle(topic, sentences=3, cohesive=True).indices)
        assert not found.dangling
        assert found.weighted_recall == max(
            each.weighted_recall for each in scores if not each.dangling
        )


def test_rouge_oracles_on_topics_and_updates():
    def topic(lines, **more):
        return Topic("t", (Document.from_sentences("d", lines),), **more)

    references = (gistmark.gold.topic.Summary("A", "Dams fall fast. Fish return."),)
    lines, old = ["Dams fall fast.", "Fish return."], topic(["Dams fall fast."])
    options = {"objective": "rouge-2", "sentences": 1}
    first = gistmark.oracle(topic(lines, references=references), **options)
    assert (first.indices, first.score, first.optimal) == ((0,), 2 / 3, True)
    assert gistmark.oracle(
        topic(lines, references=references, known=(old,)), **options
    ).indices == (1,)
    assert (
        gistmark.oracle(topic(lines, references=references), objective="rouge-1+2", words=9).score
        == 1
    )

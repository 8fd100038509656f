"""Cohesive extracts, their order, and extracts from predicted labels."""

import json
from dataclasses import replace

import gistmark
from benchmarks.cohesion import figures
from gistmark import Document, Mark, Marking, Topic


def marked(*documents, links=()):
    markings = [
        Marking(d.name, "a", tuple(Mark(s) for s in d.sentences if "!" not in s.of(d.text)))
        for d in documents
    ]
    return Topic("t", documents, links=links, markings=tuple(markings))


def test_links_are_proposed_where_none_is_marked_and_their_cost_is_shown(run, tmp_path):
    lines = ["Mary Lund opened the new bakery today!", "She bakes rye.", "Prices rose."]
    topic = marked(Document.from_sentences("d", lines))
    tight, roomy = (gistmark.oracle(topic, words=words, cohesive=True) for words in (5, 12))
    assert (tight.indices, tight.links, tight.cohesion_cost) == ((2,), "proposed", 1)
    assert (roomy.indices, roomy.cohesion_cost) == ((0, 1, 2), 0)
    (file := tmp_path / "c.jsonl").write_text(
        json.dumps({"document": lines, "references": ["bakes rye prices"]})
    )
    (record,) = run(
        "oracle", file, "--objective", "rouge-1", "--words", 5, "--cohesive", "--json"
    ).records
    assert (record["indices"], record["cohesion_cost"]) == ([2], 2 / 3)


def test_marked_links_come_before_proposed_ones(demo, run):
    shown = run("oracle", demo / "marked" / "bridge.xml", "--words", 9, "--cohesive").out
    assert "cohesion, by marked links, cost 2 in weight" in shown


def test_order_is_by_date_with_related_sentences_together():
    late = Document.from_sentences("APW19990302.0001", ["The stolen orrery was found in a barn."])
    lines = ["The orrery was stolen.", "Skip this!", "The museum closed."]
    early = Document.from_sentences("APW19990101.0001", lines)
    other = Document.from_sentences("NYT19990201.0001", ["Snow fell."])

    def order():
        return [
            unit.text[:8]
            for unit in gistmark.oracle(marked(late, other, early), words=99).sentences
        ]

    assert order() == ["The orre", "The stol", "The muse", "Snow fel"]
    topic = marked(late, other, early, links=((4, 2),))
    assert gistmark.oracle(topic, words=99).text.startswith(
        "The orrery was stolen. The museum closed. Snow"
    )


def test_cohesion_on_gum(shared):
    (plain, full), (proposed, kept), (with_marked, _) = figures().values()
    assert 4 * proposed <= plain
    assert kept >= 0.9 * full
    assert with_marked == 0


def test_predicted_labels_raise_the_ceiling_and_stay_flagged(demo, run):
    topic = gistmark.read(demo / "scu" / "D9901A.scu")
    fewer = replace(topic, labels=dict(list(topic.labels.items())[::3]))
    options = {"words": 100, "pyramids": demo / "pyramids"}
    plain, best = (
        gistmark.oracle(fewer, **options),
        gistmark.oracle(fewer, predicted=True, **options),
    )
    assert (plain.predicted, best.predicted) == (False, True)
    assert plain.value == best.labelled_value < best.expected_weight < best.value
    assert not {each.place for each in best.predictions} & fewer.labels.keys()
    # The labels that were held back say whether predictions are right.
    checked = [
        p.scu in [s.uid for s in topic.labels[p.place].scus]
        for p in best.predictions
        if p.place in topic.labels
    ]
    assert sum(checked) >= 0.7 * len(checked) > 5
    assert (
        "people's labels alone give" in run("oracle", topic.file, "--words", 100, "--predicted").out
    )


def test_masked_text_gets_no_prediction(duc, run):
    assert (
        "almost no distinct words"
        in run("oracle", duc / "2006/scu/D0601a.scu", "--words", 9, "--predicted").refusal
    )

from pathlib import Path

import pytest

import gistmark
from tests.samples import pan_text, pyr_text, save, scu_text

EXAMPLE = pyr_text({1: "abcd", 2: "abc", 3: "ad", 4: "b", 5: "c", 6: "d", 7: "a"})


@pytest.mark.parametrize(("year", "count"), [("2006", 462), ("2007-update", 720)])
def test_all_official_scores(run, duc, year, count):
    (table,) = (duc / year / "official").glob("*_modified_scores.txt")
    official = {}
    for topic, peer, score, scus, repetitions, annotator, *_ in map(
        str.split, table.read_text().splitlines()
    ):
        expected = (pytest.approx(float(score), abs=5.001e-5), int(scus), int(repetitions))
        official[topic, peer, annotator if year == "2006" else ""] = expected
    ours = {}
    for record in run("pyramid", duc / year / "peers", "--json").records:
        annotator = Path(record["file"]).name.partition("D")[0].rstrip(".")
        key = (record["topic"], record["summary"], annotator)
        ours[key] = (record["modified"], record["scus"], record["repetitions"])
    assert len(ours) == count
    assert ours == official


def test_the_worked_example(tmp_path):
    peer = save(tmp_path, "p.pan", pan_text(EXAMPLE, {1: 1, 2: 0, 3: 1, 0: 2}))
    score = gistmark.pyramid(peer)
    assert (score.original, score.modified, score.kennedy) == (6 / 10, 6 / 9, 6 / 3.25)
    jackknifed = gistmark.pyramid(peer, jackknife=True)
    assert jackknifed.kennedy == pytest.approx(1.3833, abs=5e-5)
    assert jackknifed.modified == pytest.approx((4 / 6 + 5 / 7 + 5 / 7 + 4 / 7) / 4)
    assert jackknifed.original == pytest.approx((4 / 7 + 5 / 8 + 5 / 8 + 4 / 8) / 4)
    a, *others = gistmark.pyramid(save(tmp_path, "p.pyr", EXAMPLE))
    assert (a.summary, a.kennedy, a.modified, a.original, len(others)) == ("a", 2, 1, 6 / 7, 3)


def test_an_extract_by_number_by_document_and_from_the_oracle(run, tmp_path):
    save(tmp_path, "T.pyr", EXAMPLE)
    save(tmp_path, "T.scu", scu_text(("A.", {1: 4}), ("B.", {1: 4, 3: 2}), "C."))
    listed = save(tmp_path, "o.jsonl", run("oracle", tmp_path, "--words", 2, "--json").out)
    for extract, repetitions, unjudged in [("0, 1", 1, 0), ("d:1,d:2", 0, 1), (listed, 0, 0)]:
        (record,) = run("pyramid", tmp_path, "--extract", extract, "--json").records
        assert (record["modified"], record["kennedy"]) == (6 / 9, 6 / 3.25)
        assert (record["repetitions"], record["unjudged"]) == (repetitions, unjudged)
        assert record["original"] is None
        assert "non-matching" in record["reason"]
    assert "T.scu: there is no sentence 3" in run("pyramid", tmp_path, "--extract", "3").refusal


def test_an_extract_is_not_scored_against_a_foreign_pyramid(run, tmp_path):
    save(tmp_path, "T.pyr", EXAMPLE)
    save(tmp_path, "T.scu", scu_text(("A.", {99: 4})))
    assert "SCU 99" in run("pyramid", tmp_path, "--extract", "0").refusal
    save(tmp_path, "T.scu", scu_text(("A.", {1: 4}), name="U"))
    assert "no pyramid was given for topic U" in run("pyramid", tmp_path, "--extract", "0").refusal


def test_every_official_topic_finds_its_pyramid_and_agrees_with_it(duc):
    extracts = gistmark.oracle(duc, words=100, pyramids=duc)
    assert len(extracts) == 51
    assert all(extract.pyramid.scus == extract.unique_scus > 0 for extract in extracts)


@pytest.mark.parametrize(
    ("pyramid", "jackknife", "reason"),
    [
        (EXAMPLE.replace("----", ""), False, "no reference headers"),
        (pyr_text({1: "a"}, "a"), True, "only reference"),
        (pyr_text({}), False, "too few SCUs"),
    ],
)
def test_undefined_scores_give_their_reason(tmp_path, pyramid, jackknife, reason):
    peer = save(tmp_path, "p.pan", pan_text(pyramid, {0: 1}))
    score = gistmark.pyramid(peer, jackknife=jackknife)
    assert (score.modified, score.kennedy) == (None, None)
    assert reason in score.reason


def test_the_average_is_rounded_half_up(tmp_path):
    pyramid = pyr_text({1: "ab", 2: "a", 3: "a", 4: "b"}, "ab")
    assert gistmark.pyramid(save(tmp_path, "p.pan", pan_text(pyramid, {1: 1}))).modified == 2 / 4

import gistmark
from tests.samples import save


def test_musw_beats_msw_every_peer_and_chance():
    topics = gistmark.demo()
    assert len(topics) >= 2
    for each in topics:
        assert each.query
        assert len(each.references) == 4
        rivals = [each.msw.pyramid, each.random.pyramid, *each.peers]
        assert each.musw.pyramid.modified > max(score.modified for score in rivals)


def test_the_command_shows_both_summaries_and_credits_the_labels(run):
    shown = run("demo").out
    assert "model-labelled" in shown
    assert shown.count("MSW within 100 words, proven optimal") == 2
    assert shown.count("MUSW within 100 words, proven optimal") == 2


def test_the_corpus_can_be_copied_but_overwrites_nothing(run, tmp_path):
    copied = run("demo", "--copy-to", tmp_path / "new")
    assert copied.code == 0
    assert "MUSW" not in copied.out
    assert f"gistmark evaluate {tmp_path / 'new' / 'outputs.jsonl'}" in copied.out
    assert len(run("oracle", tmp_path / "new", "--words", 50, "--json").records) == 2
    mine = save(tmp_path, "old/README.md", "mine")
    assert "not empty" in run("demo", "--copy-to", mine.parent).refusal
    assert mine.read_text() == "mine"

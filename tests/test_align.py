import json
import math
import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

import gistmark
from gistmark.formats.documents.reading import text_document
from gistmark.gold.topic import Summary
from gistmark.suggest.aligned import ALIGNERS, NO_SUMMARY, Aligned
from gistmark.suggest.alignment.hmm import Moves, likeliest_path
from gistmark.suggest.alignment.pairing import summary_sentences
from gistmark.suggest.source import Source
from gistmark.text.document import Document
from gistmark.text.language import word_spans, words_of

WORDS = ["dam", "river", "salmon", "vote", "town", "crack"]
STORY = [
    "The town council voted on Tuesday to remove the old dam.",
    "Coffee was served in the gymnasium.",
    "Inspectors found deep cracks in the spillway, although nobody had asked about them.",
    "A brass band played until midnight.",
]
SUMMARY = "The council voted to remove the dam after inspectors found deep cracks."
ARTICLE = (
    f"<article><front><article-meta><abstract><p>{SUMMARY}</p></abstract></article-meta></front>"
    f"<body><p>{' '.join(STORY)}</p></body></article>"
)
each_aligner = pytest.mark.parametrize("aligner", ALIGNERS)


def source_of(sentences, **topic):
    return Source.of(Document.from_sentences("d", sentences), **topic)


def random_sentences(rng, count):
    return [rng.choices(WORDS, k=rng.randint(0, 4)) for _ in range(count)]


def slow_marcu(sentences, summary, tolerance):
    wanted = Counter(summary)

    def squared_cosine(kept):
        held = Counter(word for place in kept for word in sentences[place])
        shared = sum(held[word] * wanted[word] for word in held)
        return Fraction(shared**2, sum(count**2 for count in held.values()) or 1)

    kept = set(range(len(sentences)))
    best = squared_cosine(kept)
    while kept:
        value, place = max((squared_cosine(kept - {place}), place) for place in kept)
        if value < best * (1 - tolerance) ** 2:
            break
        kept, best = kept - {place}, max(best, value)
    return sorted(kept)


@pytest.mark.parametrize("tolerance", [Fraction(0), Fraction(1, 8)])
def test_marcu_equals_deleting_one_by_one(tolerance):
    rng = random.Random(1)
    for _ in range(150):
        sentences = random_sentences(rng, rng.randint(1, 10))
        summary = rng.choices([*WORDS, "otter"], k=rng.randint(1, 6))
        method = Aligned(" ".join(summary), "marcu", tolerance=float(tolerance))
        chosen = method.align(source_of(map(" ".join, sentences))).chosen
        assert np.flatnonzero(chosen).tolist() == slow_marcu(sentences, summary, tolerance)


def path_weight(path, sentence_of, moves):
    def weight(before, after):
        apart = sentence_of[after] - sentence_of[before]
        if apart == 0 and after > before:
            return moves.next_word if after == before + 1 else moves.later_word
        if apart == 0:
            return moves.earlier_word
        if abs(apart) > moves.near:
            return moves.elsewhere
        return moves.later_sentence if apart > 0 else moves.earlier_sentence

    return math.prod(weight(*move) for move in pairwise(path))


def test_the_hmm_finds_the_best_of_all_paths_whatever_the_weights():
    rng = random.Random(2)
    for trial in range(200):
        sentences = [*random_sentences(rng, 9), ["dam"]]
        words = [word for sentence in sentences for word in sentence]
        sentence_of = [place for place, sentence in enumerate(sentences) for _ in sentence]
        candidates = [np.flatnonzero(np.array(words) == word) for word in rng.choices(words, k=4)]
        odd = Moves(*(rng.uniform(0.05, 1) for _ in range(6)), rng.randint(0, 3))
        moves = odd if trial % 2 else Moves()
        path = likeliest_path(source_of(map(" ".join, sentences)).terms, candidates, moves)
        assert all(place in own for place, own in zip(path, candidates, strict=True))
        best = max(path_weight(each, sentence_of, moves) for each in product(*candidates))
        assert path_weight(path, sentence_of, moves) == pytest.approx(best)


def test_the_hmm_gives_phrases_and_drops_a_sentence_with_one_content_word():
    document = Document.from_sentences("d", STORY)
    summary = "Council voted to remove the dam at midnight. Otters love coffee."
    found = gistmark.align(document, summary, method="hmm")
    assert (found.indices, found.matched) == ([0], 0.5)
    phrases = [phrase.text for phrase in found.units[0].phrases]
    assert phrases == ["council voted", "to remove the", "dam"]
    assert found.units[0].phrases[0].summary_text == "Council voted"
    assert (
        3 in gistmark.align(document, summary, method="hmm", settings={"fewest_words": 1}).indices
    )


@each_aligner
def test_suggestions_highlight_and_underline(aligner):
    source = source_of(STORY, references=(Summary("a", SUMMARY),))
    found = Aligned(aligner=aligner).suggest(source)
    assert found.verdicts.tolist() == [1, 0, 1, 0]
    text = source.topic.documents[0].text
    assert [span.of(text) for span in found.spans[2]] == ["Inspectors found deep cracks"]
    assert found.reason(2) == "matches the summary's sentence 1"


@each_aligner
@pytest.mark.parametrize(
    ("sentences", "summary", "expected"),
    [
        ([], SUMMARY, []),
        (STORY[:1], SUMMARY, [1]),
        ([each.upper() for each in STORY], SUMMARY, [1, 0, 1, 0]),
        (["It is so.", "And so it is."], "It is so.", [0, 0]),
        (STORY, "Otters eat urchins.", [0, 0, 0, 0]),
        (["", STORY[0], "..."], SUMMARY, [0, 1, 0]),
        (
            ["Die Häuser an der Küste sind zerstört.", "Es gibt auch Kaffee für die Gäste."],
            "Ein Haus an den Küsten ist zerstört.",
            [1, 0],
        ),
        (["议会投票决定拆除大坝。", "乐队演奏到午夜。"], "议会决定拆除大坝。", [1, 0]),
    ],
)
def test_odd_documents(aligner, sentences, summary, expected):
    found = Aligned(summary, aligner).suggest(source_of(sentences))
    assert found.verdicts.tolist() == expected
    assert np.isfinite(found.scores).all()


def test_with_no_summary_nothing_is_suggested():
    found = Aligned().suggest(source_of(STORY))
    assert not found.verdicts.any()
    assert found.reason(0) == NO_SUMMARY


@pytest.mark.parametrize(
    "text", ["Straße, “naïve” cafe\u0301s—ﬁne", "大坝 is 大。", "ที่ท่วม x", "co\u00adop Ελλάδα 3"]
)
def test_word_spans_hold_the_words(text):
    assert [words_of(span.of(text)) for span in word_spans(text)] == [[w] for w in words_of(text)]


def test_a_summary_may_be_wrapped_or_a_sentence_a_line():
    assert summary_sentences("The dam is\ngoing. Fish return.") == [
        "The dam is going.",
        "Fish return.",
    ]
    assert summary_sentences("Dam to go\nFish return") == ["Dam to go", "Fish return"]


@each_aligner
def test_command_on_a_document(run, tmp_path, aligner):
    (tmp_path / "d.txt").write_text(" ".join(STORY))
    (tmp_path / "s.txt").write_text(SUMMARY, "utf-16")
    (tmp_path / "a.xml").write_text(ARTICLE)
    for given in ([tmp_path / "d.txt", "--summary", tmp_path / "s.txt"], [tmp_path / "a.xml"]):
        records = run("align", *given, "--method", aligner, "--json").records
        assert [(each["index"], each["text"]) for each in records] == [(0, STORY[0]), (2, STORY[2])]
    assert "100% of the summary" in run("align", tmp_path / "a.xml", "--phrases").out


def test_clauses():
    found = gistmark.align(
        text_document("d", " ".join(STORY)), SUMMARY, method="marcu", unit="clauses"
    )
    assert found.units[-1].text == "Inspectors found deep cracks in the spillway,"


def test_refusals(run, tmp_path, demo):
    (document := tmp_path / "d.txt").write_text(" ".join(STORY))
    (empty := tmp_path / "s.txt").write_text("\n")
    assert f"d.txt: {NO_SUMMARY}" in run("align", document).refusal
    assert "s.txt: the summary is empty" in run("align", document, "--summary", empty).refusal
    assert "gone.txt" in run("align", document, "--summary", tmp_path / "gone.txt").refusal
    assert "likeness, marcu, hmm" in run("align", document, "--method", "x").refusal
    assert "threshold" in run("align", document, "--set", "near=2").refusal
    assert "own summaries" in run("align", demo / "articles.jsonl", "--summary", document).refusal


def test_corpus_keeps_going_past_a_bad_record(run, tmp_path):
    records = [
        {"id": 7, "document": ["", *STORY], "references": [SUMMARY]},
        {"id": "bad", "document": STORY, "references": [" "]},
        {"id": "text", "document": " ".join(STORY), "references": SUMMARY},
    ]
    (corpus := tmp_path / "c.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert "line 2" in run("align", corpus, "--json").refusal
    found = run("align", corpus, "--json", "--keep-going").records
    expected = [(7, [1, 3]), ("bad", None), ("text", [0, 2])]
    assert [(each["id"], each["indices"]) for each in found] == expected
    assert found[0]["labels"] == [0, 1, 0, 1, 0]


@pytest.mark.parametrize("kind", ["folder", "sentences", "text"])
def test_marks_are_imported_as_predicted(run, tmp_path, kind):
    (given := tmp_path / "given").mkdir()
    if kind == "folder":
        (given / "a.xml").write_text(ARTICLE)
        (given / "README.md").write_text("Some notes.")
    else:
        document = ["", *STORY] if kind == "sentences" else " ".join(STORY)
        (given / "c.jsonl").write_text(
            json.dumps({"id": 1, "document": document, "summary": SUMMARY})
        )
    out, project = tmp_path / "marks.jsonl", gistmark.init(tmp_path / "p.gistmark")
    assert run("align", given, "--marks", "--out", out).code == 0
    assert run("import", project, out).code == 0
    (topic,) = gistmark.topics(project)
    (marking,) = topic.markings
    assert marking.predicted
    assert [mark.span.of(topic.documents[0].text) for mark in marking.marks] == STORY[::2]


def test_a_broken_article_is_a_bad_record(run, tmp_path):
    (tmp_path / "a.xml").write_text(ARTICLE[:-30])
    (tmp_path / "b.xml").write_text(ARTICLE)
    assert "a.xml" in run("align", tmp_path, "--json").refusal
    found = run("align", tmp_path, "--json", "--keep-going").records
    assert [each["indices"] for each in found] == [None, [0, 2]]


def test_the_default_agrees_with_people_on_unseen_papers(shared):
    hits = total = 0
    for line in (shared / "aclsum/val.jsonl").read_text("utf-8").splitlines():
        paper = json.loads(line)
        sentences = [each for section in paper["sentences"].values() for each in section]
        for aspect, summary in paper["summary"].items():
            gold = [x for name in paper["sentences"] for x in paper["highlights"][aspect][name]]
            indices = gistmark.align({"document": sentences, "references": [summary]})["indices"]
            hits, total = hits + sum(gold[at] for at in indices), total + len(indices) + sum(gold)
    assert 2 * hits / total > 0.65


def test_long_papers_have_a_modest_share_aligned(shared):
    shares = [np.mean(each["labels"]) for each in gistmark.align(shared / "plos-jats")]
    assert len(shares) == 12
    assert 0.02 < min(shares) <= max(shares) < 0.2

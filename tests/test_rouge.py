"""ROUGE against the two originals, and what the default profile promises."""

import itertools
import json
import random
import re
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gistmark
from benchmarks import texts
from gistmark.measure.rouge.measures import parse_measure
from gistmark.text.scanner import LEMMA_ROOM
from gistmark.text.sentences import split_sentences
from gistmark.text.tokeniser import Tokeniser
from gistmark.text.word_lists import english_list
from tests.perl_rouge import PerlRouge

ENDINGS = (
    "s ies ied sses eed ed ing y ational tional enci anci izer bli alli entli eli ousli ization "
    "ation ator alism iveness fulness ousness aliti iviti biliti logi fulli icate ative alize "
    "iciti ical ful ness al ance ence er ic able ible ant ement ment ent sion tion ou ism ate "
    "iti ous ive ize e ll ly at bl iz yy"
)
ODD = (
    "Kelvin İstanbul café - -- $5 3.14 it's U.S. dying skies news comics \t ’ supercalifragilistic"
)


def made_up_words(rng, count):
    endings = ENDINGS.split()
    for _ in range(count):
        root = "".join(rng.choices("aeiouybcdlstwxz", k=rng.randint(0, 5)))
        yield root + "".join(rng.choices(endings, k=rng.randint(1, 2)))


def generated(seed, pairs, longest=30):
    """Few distinct words, so that repeats and ties in the trace-back abound."""
    rng = random.Random(seed)

    def text(words):
        sizes = [rng.randint(1, longest) for _ in range(rng.randint(1, 4))]
        lines = [" " * rng.randint(0, 1) + " ".join(rng.choices(words, k=size)) for size in sizes]
        return "\n".join(lines) + " end."

    candidates, references = [], []
    for _ in range(pairs):
        words = [
            *made_up_words(rng, rng.randint(1, 8)),
            *rng.sample(ODD.split(" "), 3),
            "The",
            "of",
        ]
        words += [word + ending for word in words[:2] for ending in ("s", "ing", "long" * 4)]
        candidates.append(text(words))
        references.append([text(words) for _ in range(rng.randint(1, 3))])
    return candidates, references


def realsumm(_):
    references = [["\n".join(own)] for own in texts.realsumm_references()]
    systems = texts.realsumm_systems().values()
    return [text.replace(" . ", " .\n") for own in systems for text in own], references * len(
        systems
    )


def gum(shared):
    candidates, references = [], []
    for file in sorted(shared.glob("gum/dep/*.conllu")):
        summaries = re.findall(r"meta::summary\d = \(.*?\) (.*)", file.read_text(encoding="utf-8"))
        candidates += summaries
        references += [summaries[:i] + summaries[i + 1 :] for i in range(len(summaries))]
    assert len(candidates) == 200
    return candidates, references


def rows(figures):
    return np.column_stack(figures)


def same_as_perl(folder, pairs, flags, **options):
    perl = PerlRouge(folder)
    configuration = perl.configure(*pairs)
    expected = perl.scores(configuration, flags)
    options |= {"measures": list(expected), "profile": "nist"}
    assert len(expected) >= 3
    for scores in (gistmark.rouge(*pairs, **options), gistmark.rouge(configuration, **options)):
        for measure, figures in expected.items():
            assert rows(scores[measure]).tolist() == figures, measure


@pytest.mark.parametrize("corpus", [realsumm, gum])
def test_nist_equals_perl_on_real_text(corpus, shared, tmp_path):
    same_as_perl(tmp_path, corpus(shared), "-m -n 4 -w 1.2 -2 4 -u")


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("-m -n 3 -w 1.2 -2 4 -u", {}),
        ("-n 2 -w 1.5 -2 -1 -f B", {"stem": False, "combine": "best"}),
        ("-m -n 2 -w 1.2 -2 0 -s -l 20", {"stop_words": True, "words": 20}),
    ],
)
def test_nist_equals_perl_on_generated_text(flags, options, tmp_path):
    candidates, references = generated(1, 200)
    if "-s" in flags:  # Perl divides by zero if stop words leave a reference empty.
        references = [[f"first {text}" for text in own] for own in references]
    long = generated(2, 6, longest=200) if "-s" not in flags else ([], [])
    same_as_perl(tmp_path, (candidates + long[0], references + long[1]), flags, **options)


def test_nist_stems_as_perl_does(tmp_path):
    perl, rng = PerlRouge(tmp_path), random.Random(3)
    words = sorted({*made_up_words(rng, 30_000), *english_list("wordnet-exceptions")})
    # Neighbours in the alphabet often share a stem, so any wrong stem changes a count.
    halves = [
        [" ".join(words[i + half : i + 200 : 2]) for i in range(0, len(words), 200)]
        for half in (0, 1)
    ]
    references = [[text] for text in halves[1]]
    expected = perl.scores(perl.configure(halves[0], references), "-m -n 1 -x")["ROUGE-1"]
    assert rows(gistmark.rouge(*halves, profile="nist")["rouge-1"]).tolist() == expected


def same_as_google(pairs, stem):
    rouge_scorer = pytest.importorskip("rouge_score.rouge_scorer")
    names = ["rouge1", "rouge2", "rouge4", "rougeL", "rougeLsum"]
    scorer = rouge_scorer.RougeScorer(names, use_stemmer=stem)
    expected = [scorer.score_multi(own, text) for text, own in zip(*pairs, strict=True)]
    scores = gistmark.rouge(*pairs, measures=names, profile="google", stem=stem or None)
    for name in names:
        np.testing.assert_allclose(rows(scores[name]), [e[name] for e in expected], 0, 1e-9)


@pytest.mark.parametrize("stem", [False, True])
@pytest.mark.parametrize("corpus", [realsumm, gum])
def test_google_equals_rouge_score_on_real_text(corpus, stem, shared):
    same_as_google(corpus(shared), stem)


@pytest.mark.parametrize("stem", [False, True])
def test_google_equals_rouge_score_on_generated_text(stem):
    same_as_google(generated(4, 200), stem)
    same_as_google(generated(5, 6, longest=300), stem)
    same_as_google((["", "...", "a", "a \ud83d b"], [["a"], ["a", ""], [""], ["a b"]]), stem)


def test_google_stems_as_nltk_does():
    stemmer = pytest.importorskip("nltk.stem.porter").PorterStemmer()
    words = sorted({*made_up_words(random.Random(6), 40_000), "dying", "skies", "news", "innings"})
    stems = {word: stemmer.stem(word) if len(word) > 3 else word for word in words}
    by_stem = sorted(words, key=stems.get)
    pairs = [*itertools.pairwise(words), *itertools.pairwise(by_stem)]
    scores = gistmark.rouge(*zip(*pairs, strict=True), profile="google", stem=True)
    assert scores["rouge-1"].f.tolist() == [stems[a] == stems[b] for a, b in pairs]


def test_remembered_stems_are_the_same_in_every_call_and_thread():
    stemmer = pytest.importorskip("nltk.stem.porter").PorterStemmer()
    words = sorted(set(made_up_words(random.Random(7), 5000)))
    assert {15, 16, 17} <= set(map(len, words))
    expected = [(stemmer.stem(word) if len(word) > 3 else word).encode() for word in words]
    encoded = [word.encode() for word in words]
    with ThreadPoolExecutor(4) as pool:
        calls = pool.map(Tokeniser("google").english_stems, [encoded] * 40)
        assert all(stems == expected for stems in calls)


def test_every_lemma_fits_the_room_that_is_kept_for_it():
    assert max(map(len, english_list("wordnet-exceptions"))) < LEMMA_ROOM


def test_signs_that_are_no_separators_change_nothing():
    candidates = ["p < 0.05 for x_1 | y", "one NEWLINE_CHAR two <n> three ||||| four"]
    scores = gistmark.rouge(candidates, ["p 0.05 for x 1 y", "one two three four"])
    assert scores["rouge-1"].f.tolist() == [1, 1]


SCRIPTS = [
    "भारत एक विशाल देश है। यहाँ कई भाषाएँ बोली जाती हैं। क़लम",
    "ذهب الطالب إلى المدرسة. هل قَرَأَ الكتاب؟",
    "今天天气很好。我们去公园。",
    "วันนี้อากาศดีมาก เราไปเที่ยวกัน",
    "Η γάτα κάθεται στο χαλί. Ο σκύλος τρέχει.",
    "L'élève préfère le café. Où est-il allé ?",
    "がっこうへ行きます。한국어 문장입니다.",
]


@pytest.mark.parametrize("text", SCRIPTS)
def test_any_script_scores_1_against_itself(text):
    forms = [unicodedata.normalize(form, text) for form in ("NFC", "NFD")]
    for candidate, reference in itertools.product([*forms, text.upper()], forms):
        assert [each.f for each in gistmark.rouge(candidate, reference).values()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("candidate", "reference", "recall"),
    [
        ("काम", "कम", 0),
        ("pêche", "péché", 0),
        ("今天", "今天很好", 1 / 2),
        ("ดี", "ดีมาก", 1 / 4),
        ("iPhone手机", "iphone 机", 1),
        ("ﬁnal Straße co\u00adoperate ＡＢＣ", "final strasse cooperate abc", 1),
        ("“quoted”—word😀", "quoted word", 1),
    ],
)
def test_default_tokens(candidate, reference, recall):
    assert gistmark.rouge(candidate, reference)["rouge-1"].recall == recall


def test_a_profile_says_when_it_ignores_most_of_a_text(run, tmp_path):
    with pytest.warns(gistmark.InputWarning, match="ignores most of a text in 1 of"):
        scores = gistmark.rouge(["a café", SCRIPTS[0]], ["a", "b"], profile="nist")
    assert scores.discarded_pairs == 1
    (tmp_path / "p.csv").write_text(f"prediction,reference\n{SCRIPTS[2]},x", encoding="utf-8")
    assert "ignores most" in run("rouge", tmp_path / "p.csv", "--profile", "google").err


def test_line_breaks_change_nothing_and_sentences_do():
    first = ["The dog bit the man.", 'He said "Stop that."', "Did Dr. Lee see it?", "She did!"]
    second = ["She did see the man.", "The dog did stop."]
    options = {"measures": "rouge-2,rouge-l,rouge-w,rouge-su4"}
    expected = dict(gistmark.rouge([first], [[second]], **options))
    for gap in (" ", "\n", "\r\n", "\n\n"):
        found = gistmark.rouge(
            [gap.join(first).replace("bit ", "bit\n")], [gap.join(second)], **options
        )
        np.testing.assert_array_equal(list(found.values()), list(expected.values()))
    assert gistmark.rouge("Dogs bark. Cats purr.", "Cats purr. Dogs bark.")["rouge-l"].f == 1
    assert (
        gistmark.rouge([["Dogs bark. Cats purr."]], [[["Cats purr. Dogs bark."]]])["rouge-l"].f
        == 0.5
    )


def test_default_is_nist_without_rounding():
    pairs = texts.generated_pairs(50, 40)
    candidates, references = zip(
        *[(split_sentences(a), [split_sentences(b)]) for a, b in pairs], strict=True
    )
    options = {"measures": "rouge-1,rouge-2,rouge-l,rouge-w,rouge-su4"}
    nist = gistmark.rouge(candidates, references, profile="nist", **options)
    for name, figures in gistmark.rouge(candidates, references, **options).items():
        np.testing.assert_allclose(figures, nist[name], 0, 2e-5)


def test_the_splitter_keeps_every_character():
    rng = random.Random(7)
    bits = [
        "A b",
        "c",
        ". ",
        ".",
        "? ",
        '"',
        "''",
        "``",
        "“",
        "”",
        "(",
        ")",
        " ",
        "\n",
        "。",
        "😀",
        "\t",
    ]
    for size in [*range(60), 3000, 9000] * 10:
        text = "".join(rng.choices(bits, k=size))
        assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
    assert split_sentences('"Go home. Now." Then "why?" he asked.\n\nA title\n\n1. One') == [
        *['"Go home.', 'Now."', 'Then "why?" he asked.', "A title", "1. One"]
    ]


def test_the_splitter_knows_words_from_abbreviations():
    lines = ["It closes in May.", '"Trust me."', "Lee et al. [3] said no.", "See Fig. 2 in No. 5."]
    assert split_sentences(" ".join(lines)) == lines


def test_empty_sides_score_0_and_are_counted():
    everything = "rouge-1,rouge-2,rouge-l,rouge-w,rouge-su4,rouge-s"
    scores = gistmark.rouge(
        ["", "?!", "a b", [], "a b"], ["a", "a", "", "a", "a b"], measures=everything
    )
    assert scores.empty_pairs == 4
    assert all(each.f[:4].tolist() == [0] * 4 and each.f[4] > 0 for each in scores.values())
    assert len(gistmark.rouge([], [])["rouge-1"].f) == 0


def test_texts_of_100000_tokens():
    words = [f"w{number}" for number in np.random.default_rng(0).zipf(1.3, 100_000)]
    kept = [word for place, word in enumerate(words) if place % 10]
    scores = gistmark.rouge(" ".join(kept), " ".join(words), measures="rouge-1,rouge-l,rouge-su4")
    assert scores["rouge-l"] == scores["rouge-1"] == pytest.approx((1, 0.9, 18 / 19))
    prose = " ".join(word.title() + "." * (place % 25 == 24) for place, word in enumerate(words))
    assert [each.f for each in gistmark.rouge(prose, prose).values()] == [1, 1, 1]
    assert (
        gistmark.rouge(" ".join(kept), " ".join(words), profile="google")["rouge-l"].recall == 0.9
    )
    with pytest.raises(gistmark.InputError, match="200,000 tokens"):
        gistmark.rouge("a " * 200_001, "a")


def test_weighted_lcs_traced_back_in_strips():
    words = [f"w{number}" for number in range(12_000)]
    scores = gistmark.rouge(
        " ".join(words), " ".join([*words[:6000], "x", *words[6000:]]), measures="rouge-w"
    )
    assert scores["rouge-w"].precision == pytest.approx((2 * 6000**1.2) ** (1 / 1.2) / 12_000)


def test_jackknifing_averages_over_left_out_references():
    references = ["a b c d", "a x y", "b c z z z"]
    turns = [
        gistmark.rouge("a b c", list(rest))["rouge-1"]
        for rest in itertools.combinations(references, 2)
    ]
    found = gistmark.rouge("a b c", references, jackknife=True)["rouge-1"]
    assert found == pytest.approx(np.mean(turns, axis=0))


def test_own_stop_words_and_a_limit_in_characters():
    assert gistmark.rouge("Él come", "él bebe", stop_words=["ÉL"])["rouge-1"].f == 0
    assert gistmark.rouge("今天很好", "今天不好", characters=2)["rouge-1"].f == 1


def test_a_stop_list_from_a_file(run, tmp_path):
    pairs, stop_list = tmp_path / "pairs.jsonl", tmp_path / "stop.txt"
    pairs.write_text('{"candidate": "red dam broke", "references": ["blue dam held"]}')
    stop_list.write_text("Red\r\n\r\nblue\r\n")
    done = run("rouge", pairs, "--each", "--json", "--stop-list", stop_list)
    assert json.loads(done.out)["rouge-1"]["f"] == 0.5


def test_batches_and_threads_change_nothing():
    candidates, references = zip(*texts.generated_pairs(9000, 50), strict=True)
    one, two = (gistmark.rouge(candidates, references, profile="google", jobs=n) for n in (1, 2))
    np.testing.assert_array_equal(list(one.values()), list(two.values()))
    for place in range(0, 9000, 500):
        shared = Counter(re.findall(r"\w+", candidates[place])) & Counter(
            re.findall(r"\w+", references[place])
        )
        assert one["rouge-1"].recall[place] == shared.total() / len(references[place].split())


def test_intervals_are_seeded_and_as_wide_as_theory_says():
    for pairs in (400, 30_000):
        scores = gistmark.rouge(["a", "b"] * (pairs // 2), ["a"] * pairs, profile="google")
        (summary,) = scores.summaries()
        assert scores.summaries() == [summary]
        # Student's interval is the least that any seed gives, so two seeds can agree.
        assert any(scores.summaries(seed=seed)[0].means != summary.means for seed in range(1, 6))
        mean, low, high = summary["rouge-1"].f
        assert mean == 0.5
        assert high - low == pytest.approx(1.96 / pairs**0.5, rel=0.1)
    assert gistmark.rouge("a", "a").summaries()[0]["rouge-1"].f == (1, None, None)


def test_measure_names_round_trip():
    for spelling in (
        "ROUGE-SU4",
        "rougeLsum",
        "rouge_2",
        "ROUGE-W-1.2",
        "rouge-w-2",
        "rouge-s*",
        "BE",
    ):
        assert parse_measure(parse_measure(spelling).name) == parse_measure(spelling)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((["a"], ["a", "b"]), {}, "1 candidates and 2 references"),
        ((["a", None], ["a", "b"]), {}, r"candidates\[1\] must be a string"),
        ((["a"], [[]]), {}, "at least one reference"),
        ((["a"], "a"), {}, "must be a list"),
        (("a", "a"), {"measures": "bleu"}, "no measure 'bleu'"),
        (("a", "a"), {"words": 0}, "from 1 up"),
    ],
)
def test_bad_arguments(arguments, options, cause):
    with pytest.raises(gistmark.InputError, match=cause):
        gistmark.rouge(*arguments, **options)

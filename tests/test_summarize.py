import io
import random
from itertools import combinations, pairwise

import numpy as np
import pytest

import gistmark
from gistmark.errors import InputError
from gistmark.extract.summarising import choose
from gistmark.gold.topic import Topic
from gistmark.suggest.coverage import Coverage
from gistmark.suggest.graphs import LexRank, TextRank
from gistmark.suggest.lead import Lead
from gistmark.suggest.source import Source
from gistmark.text.document import Document
from gistmark.text.units import Budget
from tests.samples import save

METHODS = ["lead", "lexrank", "textrank", "coverage", "terms", "terms:2,position"]
NEWS = "The river flooded the old town on the night of the spring fair."
OTHER = "Engineers blamed a cracked levee that nobody had inspected for years."


@pytest.fixture
def dam(demo):
    return demo / "documents" / "D9901A"


def random_source(seed, documents, each, words=40):
    rng = random.Random(seed)

    def sentence():
        return " ".join(f"w{rng.randrange(words)}" for _ in range(rng.randint(4, 14))) + "."

    made = (
        Document.from_sentences(f"d{number}", [sentence() for _ in range(each)])
        for number in range(documents)
    )
    return Source(Topic("random", tuple(made)), code="en")


def stationary(links, damping=0.85):
    np.fill_diagonal(links, 0)
    steps = links / np.maximum(links.sum(axis=1, keepdims=True), 1e-300)
    ranks = np.linalg.solve(np.eye(len(links)) - damping * steps.T, np.ones(len(links)))
    return ranks / ranks.mean()


@pytest.mark.parametrize("threshold", [0, 0.1, 0.3])
def test_lexrank_equals_the_dense_solution(threshold):
    source = random_source(1, 2, 40, words=150)
    cosines = (source.terms.vectors @ source.terms.vectors.T).toarray()
    expected = stationary(np.where(cosines >= threshold, cosines, 0))
    assert LexRank(threshold=threshold).suggest(source).scores == pytest.approx(expected, abs=1e-4)


def test_textrank_equals_the_published_formula():
    source = random_source(2, 2, 40, words=900)
    words = [text[:-1].split() for text in source.texts]
    links = [[len({*a} & {*b}) / np.log(len(a) * len(b)) for a in words] for b in words]
    assert TextRank().suggest(source).scores == pytest.approx(stationary(np.array(links)), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_coverage_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr("gistmark.suggest.common_phrases._ENOUGH_PAIRS", 0)
    monkeypatch.setattr("gistmark.suggest.relevance.Said.repeated_by", lambda *_: None)
    source = random_source(seed, 4, 3, words=6)
    pairs = [set(pairwise(text[:-1].split())) for text in source.texts]

    def worth(places):
        covered = set().union(*(pairs[place] for place in places))
        counts = [len({n // 3 for n in range(12) if pair in pairs[n]}) for pair in covered]
        return sum(count for count in counts if count >= 3)

    sets = (each for size in range(7) for each in combinations(range(12), size))
    best = max(worth(each) for each in sets if source.units.words[list(each)].sum() <= 25)
    assert worth(Coverage(shortest=0).select(source, Budget("words", 25))) == best > 0


@pytest.mark.parametrize("method", [Lead(), LexRank(), TextRank(), Coverage()])
@pytest.mark.parametrize(
    "sentences",
    [[], [NEWS], [NEWS.upper(), OTHER.upper()], ["It is what it is.", "So be it."], ["?!"]],
)
def test_odd_documents(method, sentences):
    source = Source.of(Document.from_sentences("odd", sentences), query="river")
    suggestion = method.suggest(source)
    assert len(suggestion.verdicts) == np.isfinite(suggestion.scores).sum() == len(sentences)
    assert all(suggestion.reason(place) for place in range(len(sentences)))
    assert choose(source, method, Budget("words", 100)) == list(range(len(sentences)))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("unit", ["sentences", "clauses"])
def test_budgets_are_kept_and_used(dam, method, unit):
    topic = gistmark.read(dam)
    made = {"method": method, "unit": unit}
    assert 88 <= gistmark.summarize(topic, words=100, **made).words <= 100
    assert len(gistmark.summarize(topic, sentences=4, **made).sentences) == 4
    chosen = gistmark.summarize(topic, characters=300, **made).sentences
    assert 230 <= sum(len(each.text) for each in chosen) <= 300


@pytest.mark.parametrize("method", METHODS)
def test_every_method_answers_a_query(dam, method):
    summary = gistmark.summarize(dam, sentences=1, method=method, query="What about the silt?")
    assert "silt" in summary.text.lower()


@pytest.mark.parametrize("method", METHODS)
def test_an_update_repeats_nothing_known(dam, method):
    files = sorted(dam.iterdir())
    summary = gistmark.summarize(dam, words=200, method=method, known=files[:2])
    assert {each.document for each in summary.sentences} == {file.name for file in files[2:]}


@pytest.mark.parametrize("method", METHODS)
def test_near_duplicates_and_fragments_are_left_out(method):
    text = [NEWS, NEWS, NEWS.replace("old", "ancient old"), OTHER, "Flood news", "Ends."]
    chosen = gistmark.summarize(text=text, words=200, method=method).text.split("\n")
    assert len(chosen) == 2
    assert chosen[1] == OTHER


def test_a_denial_is_no_duplicate():
    text = ["The boots are warm.", "The boots are not comfortable.", "The boots are comfortable."]
    assert gistmark.summarize(text=text, words=50).text.split("\n") == text


def wire(folder, name, *paragraphs):
    body = "".join(f"<P>\n{each}\n</P>\n" for each in paragraphs)
    head = f"<DOCNO> {name} </DOCNO>\n<BODY>\n<HEADLINE> River floods the old town </HEADLINE>"
    return save(folder, name, f"<DOC>\n{head}\n<TEXT>\n{body}</TEXT>\n</BODY>\n</DOC>\n")


@pytest.mark.parametrize(
    "dateline",
    [
        "WASHINGTON (AP) -- ", "WASHINGTON (AP) _ ", "LITTLETON, Colo. (AP) - ", "NEW YORK _ ",
        "BEIJING, March 5 (Xinhua) -- ", "ADDIS ABABA, Jan. 12 (Xinhua) --", "(CNN)",
        "SAN JOSE, Calif. &MD; ", "ST. PAUL, Minn. _ ", "KUALA LUMPUR,\nMalaysia (AP) -- ",
        "WINDOW ROCK, Ariz. -- ", "LONDON -- ", "Washington, Oct. 2 (Bloomberg) -- ",
        "DAR ES SALAAM, August 7 (Xinhua)-- ", "McALLEN, Texas _ ", "WASHINGTON, D.C. _ ",
    ],
)  # fmt: skip
def test_datelines_are_neither_shown_nor_counted(tmp_path, dateline):
    file = wire(tmp_path, "APW19990105.0001", dateline + NEWS)
    assert gistmark.summarize(file, words=len(NEWS.split())).text == NEWS
    (only,) = gistmark.summarize(file, words=100).sentences
    assert gistmark.read(file).documents[0].text[only.start : only.end] == NEWS


@pytest.mark.parametrize(
    "sentence",
    [
        "NASA -- the space agency -- launched it.",
        "NATO _ the western alliance _ agreed to it.",
        "The Associated Press (AP) reported the flood.",
        "Associated Press (AP) reporters saw the flood.",
        "AIDS (HIV) is spreading in the region.",
        "IBM, Apple - and others - raised prices.",
        "COVID-19 closed the schools for a year.",
    ],
)
def test_what_only_looks_like_a_dateline_stays(sentence):
    assert gistmark.summarize(text=[sentence], words=50).text == sentence


def test_wire_junk_is_left_out_and_the_order_is_by_date(tmp_path, run):
    junk = [
        "Eds: UPDATES with river flooding in the old town and adds new quotes throughout.",
        "``The river flooded and we all lost everything that we had in town.''",
        "(Jo Quill is a reporter who covers the river for the town paper.)",
        "Al Reed and Bo Marsh contributed to this report from the flooded town.",
    ]
    wire(tmp_path, "APW19990301.0001", f"QUILLBY (AP) -- {OTHER}", *junk)
    wire(tmp_path, "NYT19990105.0001", f"QUILLBY _ {NEWS}", *junk)
    wire(tmp_path, "XIE19990106.0001", f"QUILLBY, January 6 (Xinhua) -- {NEWS}", *junk)
    records = run("summarize", tmp_path, "--words", 250, "--query", "river", "--json").records
    assert [each["text"] for each in records] == [NEWS, OTHER]
    assert "method:coverage" in records[0]["signature"]


def test_a_hard_problem_gets_the_same_answer_each_time():
    budget = Budget("words", 600)
    first, second = (choose(random_source(3, 20, 50), Coverage(), budget) for _ in range(2))
    assert first == second
    assert 596 <= random_source(3, 20, 50).units.words[first].sum() <= 600


def test_stems_follow_the_language():
    text = ["Der Zug kam heute viel zu spät an.", "Die Häuser an dem Fluss sind nicht mehr da."]
    assert gistmark.summarize(text=text, sentences=1, query="Haus", language="de").text == text[1]


def test_a_project_needs_its_topic_named(demo, tmp_path, run):
    project = tmp_path / "p.gistmark"
    assert run("init", project).code == run("import", project, demo).code == 0
    assert "name one of" in run("summarize", project, "--words", 50).refusal
    shown = run("summarize", project, "--words", 50, "--topic", "D9901A", "--reasons").out
    assert "query:yes" in shown
    assert 'covers "' in shown


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "exactly one budget"),
        (["--words", 9, "--method", "magic"], "magic"),
        (["--words", 9, "--set", "documents"], "NAME=VALUE"),
        (["--words", 9, "--set", "documents=0"], "from 1 to 20"),
        (["--words", 9, "--set", "colour=red"], "colour"),
        (["--words", 9, "--unit", "pages"], "pages"),
        (["--words", 9, "--known", "absent.txt"], "absent.txt"),
    ],
)
def test_refusals(run, dam, options, cause):
    assert cause in run("summarize", dam, *options).refusal


def test_piped_prose_is_one_document_once_that_is_said(run, monkeypatch):
    def piped(*options):
        prose = b"The dam broke on Monday, and the town flooded.\nThe mayor spoke, briefly.\n"
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(prose)))
        return run("summarize", "-", "--sentences", 1, *options)

    assert "give --no-lines" in piped().refusal
    assert piped("--no-lines").out == "The dam broke on Monday, and the town flooded.\n"


def test_an_english_opening_does_not_decide_the_language():
    english = "This is a study of the way in which they went to the city. " * 12
    german = "Wir sind mit dem Zug nach Hause gefahren, und das war nicht gut. " * 70
    assert "language:de" in gistmark.summarize(text=english + german, sentences=1).signature
    assert "language:en" in gistmark.summarize(text=english, sentences=1).signature


def test_an_empty_summary_says_why(run, dam):
    done = run("summarize", dam, "--words", 1)
    assert (done.code, done.out) == (0, "")
    assert "no sentence fits in 1 word" in done.err
    assert gistmark.summarize(text="", words=5).reason == "there is no sentence"
    assert not gistmark.summarize(text=["", " "], words=5).sentences
    with pytest.raises(InputError, match="list of sentences"):
        gistmark.summarize(text=[1], words=5)


def test_methods_are_listed_from_their_declarations(run):
    listed = {each["name"]: each for each in run("methods", "--json").records}
    assert listed["lead"]["parameters"][0]["default"] == Lead().count
    for name, each in listed.items():
        shown = run("methods", name).out
        assert all(own["name"] in shown for own in each["parameters"])
    assert "magic" in run("methods", "magic").refusal

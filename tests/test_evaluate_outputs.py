"""`evaluate` on files of systems' outputs."""

import csv
import json
import random
from itertools import combinations
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

import gistmark
from gistmark.errors import InputError, InputWarning
from gistmark.measure import batches

ROSE = Path(__file__).parents[2] / "shared/data/rose/twelve-systems.jsonl"
WORDS = ["river", "salmon", "dam", "town", "bridge", "flood", "mill", "stone", "boat"]
SYSTEMS = ("bart", "bart_large", "t5")


def sentence(rng, size):
    return " ".join(rng.choices(WORDS, k=size)).capitalize() + "."


@pytest.fixture(scope="module")
def records():
    rng = random.Random(0)
    rows = []
    for topic in range(8):
        shared = {
            "id": f"t{topic}",
            "document": " ".join(sentence(rng, 7) for _ in range(6)),
            "reference": f"{sentence(rng, 6)} {sentence(rng, 5)}",
        }
        for system in SYSTEMS:
            candidate = sentence(rng, rng.randint(4, 14)).replace("mill", "novel")
            rows.append({**shared, "system": system, "candidate": candidate})
            rows[-1]["fluency"] = rng.randint(1, 5)
    return rows


@pytest.fixture(scope="module")
def texts(records):
    return [only(record, "id document reference system candidate") for record in records]


@pytest.fixture(scope="module")
def expected(records):
    return evaluate(records, human="fluency")


def evaluate(source, **options):
    (evaluation,) = gistmark.evaluate(source, resamples=50, **options)
    return evaluation


def only(record, names):
    return {name: record[name] for name in names.split()}


def means(evaluation):
    return {(score.system, score.measure): round(score.mean, 9) for score in evaluation.scores}


def save(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def summaries(evaluation):
    rows = (row for row in evaluation.records(each=True) if row["record"] == "summary")
    return {(row["topic"], row["system"]): row for row in rows}


def copying(summary, source):
    """By the definitions, one token at a time."""
    words, known = (text.lower().replace(".", "").split() for text in (summary, source))

    def ngrams(tokens, size):
        return {tuple(tokens[start : start + size]) for start in range(len(tokens) - size + 1)}

    runs = []
    start = 0
    while start < len(words):
        sizes = range(1, len(words) - start + 1)
        shared = [n for n in sizes if tuple(words[start : start + n]) in ngrams(known, n)]
        runs.append(max(shared, default=0))
        start += max(runs[-1], 1)
    figures = {
        "words": len(words),
        "compression": len(known) / len(words),
        "fragment-coverage": sum(runs) / len(words),
        "fragment-density": sum(run**2 for run in runs) / len(words),
    }
    for n in (1, 2, 3):
        figures[f"novel-{n}"] = len(ngrams(words, n) - ngrams(known, n)) / len(ngrams(words, n))
    return figures


def test_copying_follows_its_definitions(expected, records):
    sources = {record["id"]: record["document"] for record in records}
    for (topic, _), row in summaries(expected).items():
        figures = copying(row["text"], sources[topic])
        assert {name: row["scores"][name] for name in figures} == pytest.approx(figures)
    assert {test.measure for test in expected.tests}.isdisjoint(figures)


def test_an_empty_summary_has_no_share_of_anything(texts):
    row = summaries(evaluate([{**texts[0], "candidate": ""}]))["t0", "bart"]
    assert row["scores"] == dict.fromkeys(["content", "rouge-1", "rouge-2", "rouge-l", "words"], 0)


def test_lead_and_the_oracle_are_as_long_as_the_references(expected, texts):
    documents = [only(record, "id document reference") for record in texts[:: len(SYSTEMS)]]
    oracles = gistmark.oracle(documents, objective="rouge-1+2", sentences=2, text=True)
    rows = summaries(expected)
    for record, oracle in zip(documents, oracles, strict=True):
        assert rows[record["id"], "Oracle"]["text"].split() == oracle.text.split()
        assert rows[record["id"], "Lead"]["text"].split() == record["document"].split()[:14]


def test_a_system_called_lead_keeps_its_name(texts):
    evaluation = evaluate([{**texts[0], "system": "Lead", "candidate": "A dam."}])
    assert evaluation.score("Lead", "words").mean == 2
    assert evaluation.score("Built-in Lead", "words").mean == 14


def write_lines(folder, records):
    """The references, the sources and each system's summaries, a text a line."""
    topics = [record for record in records if record["system"] == SYSTEMS[0]]
    files = {"test.target": [topic["reference"] for topic in topics]}
    files["test.source"] = [topic["document"] for topic in topics]
    for record in records:
        files.setdefault(f"{record['system']}.txt", []).append(record["candidate"])
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return [folder / name for name in files]


def test_files_with_a_text_a_line_give_what_a_table_does(texts, tmp_path):
    references, sources, *systems = write_lines(tmp_path, texts)
    expected = means(evaluate(texts))
    assert means(evaluate([*systems, sources, references])) == expected
    topics = [only(record, "id document reference") for record in texts[:: len(SYSTEMS)]]
    assert means(evaluate([save(tmp_path / "data.csv", topics), *systems])) == expected
    without_sources = [only(record, "id reference system candidate") for record in texts]
    assert means(evaluate([references, *systems])) == means(evaluate(without_sources))


def test_files_of_lines_that_do_not_fit_are_refused(texts, tmp_path):
    references, _, *systems = write_lines(tmp_path, texts)
    with pytest.raises(InputError, match="no such file holds the references"):
        evaluate(systems)
    (tmp_path / "gold.txt").write_text(references.read_text())
    with pytest.raises(InputError, match=r"so does that of test\.target"):
        evaluate([references, tmp_path / "gold.txt", *systems])
    with pytest.raises(InputError, match=r"outputs\.csv has those"):
        evaluate([save(tmp_path / "outputs.csv", texts), references])
    for lines, cause in ((0, "is empty"), (7, "has 7 records"), (9, "ends after 8")):
        systems[1].write_text("A dam fell down.\n" * lines)
        with pytest.raises(InputError, match=rf"bart_large\.txt.*{cause}"):
            evaluate([references, *systems])


def test_a_wide_table_needs_no_documents_unless_a_column_may_hold_them(texts, tmp_path):
    wide = {}
    for record in texts:
        row = wide.setdefault(record["id"], only(record, "id reference"))
        row[record["system"]] = record["candidate"]
    long = [only(record, "id reference system candidate") for record in texts]
    assert means(evaluate(save(tmp_path / "wide.csv", [*wide.values()]))) == means(evaluate(long))
    with_stories = [row | {"bericht": row["reference"] * 9} for row in wide.values()]
    with pytest.raises(InputError, match="candidate_column"):
        evaluate(save(tmp_path / "stories.csv", with_stories))


def test_methods_are_compared_on_a_corpus_that_has_no_outputs(texts, tmp_path):
    topics = [only(record, "id document reference") for record in texts[:: len(SYSTEMS)]]
    alone = evaluate(save(tmp_path / "data.csv", topics), methods=["lexrank", "terms"], words=14)
    beside = evaluate(texts, methods=["lexrank", "terms"], words=14)
    for method in ("lexrank", "terms"):
        assert alone.score(method, "rouge-1").mean == beside.score(method, "rouge-1").mean


def test_a_file_of_drafts_gives_its_scus_and_they_stay_drafts(texts, tmp_path):
    outputs, drafts = save(tmp_path / "outputs.csv", texts), tmp_path / "scus.jsonl"
    gistmark.draft(outputs, out=drafts)
    drafted_now = gistmark.sample(outputs, 0.5).records()
    assert gistmark.sample([outputs, drafts], 0.5).records() == drafted_now
    drafts.write_text('{"id": "t0", "scus": ["A boat sank."], "predicted": true}')
    asked = gistmark.sample([outputs, drafts], 1).records()
    assert {row["scu"] for row in asked if row["id"] == "t0"} == {0}
    drafts.write_text('{"id": "other", "scus": ["A boat sank."]}')
    with pytest.raises(InputError, match="none of its ids"):
        gistmark.sample([outputs, drafts], 1)


def test_a_wide_table_gives_what_a_long_one_does(expected, records, tmp_path):
    wide = {}
    for record in records:
        row = wide.setdefault(record["id"], only(record, "id document reference"))
        row[record["system"]] = record["candidate"]
        row[f"{record['system']}_fluency"] = record["fluency"]
    path = save(tmp_path / "wide.csv", list(wide.values()))
    assert means(evaluate(path, human="fluency")) == means(expected)


@pytest.mark.parametrize("column", ["candidate", "summary"])
def test_files_are_joined_by_id_and_ratings_by_name(expected, records, tmp_path, column):
    topics = [only(record, "id document reference") for record in records[:: len(SYSTEMS)]]
    files = []
    for system in SYSTEMS:
        rows = [
            {"id": row["id"], column: row["candidate"]}
            for row in records
            if row["system"] == system
        ]
        files.append(save(tmp_path / f"{system}.csv", rows[::-1]))
    files.append(save(tmp_path / "data.csv", topics))
    rated = [
        {
            "id": row["id"],
            "system": row["system"].upper(),
            "rater": rater,
            "fluency": row["fluency"] + rater,
        }
        for row in records
        for rater in (-1, 1)
    ]
    ratings = save(tmp_path / "ratings.csv", rated)
    assert means(evaluate(files, ratings=ratings)) == means(expected)
    assert means(evaluate([*files, ratings], human="fluency")) == means(expected)
    save(files[0], [{"id": "t99", column: "A boat."}])
    with pytest.raises(InputError, match=r"bart\.csv.* 2.*no record with the id t99"):
        evaluate(files)


def test_files_that_share_no_topic_are_one_system(texts, tmp_path):
    rows = [only(record, "id reference candidate") for record in texts[:: len(SYSTEMS)]]
    shards = [save(tmp_path / "a.csv", rows[:4]), save(tmp_path / "b.csv", rows[4:])]
    assert evaluate(shards).score("system", "rouge-1").topics == 8


def test_a_rating_of_each_whole_system_is_correlated_over_systems(texts):
    ratings = [
        {"system": name, "rank": rank} for name, rank in zip(SYSTEMS, (1, 5, 2), strict=True)
    ]
    evaluation = evaluate(texts, ratings=ratings)
    rouge = [evaluation.score(system, "rouge-1").mean for system in SYSTEMS]
    correlation = evaluation.correlation("human:rank", "rouge-1")
    assert correlation.pearson == pytest.approx(stats.pearsonr(rouge, [1, 5, 2]).statistic)
    with pytest.raises(InputError, match="no summary by gpt; the systems are bart"):
        evaluate(texts, ratings=[{"system": "gpt", "rank": 1}])


def test_a_forgotten_column_is_mentioned_and_a_missing_one_refused(records):
    with pytest.warns(InputWarning, match="not used: fluency"):
        evaluate(records)
    with pytest.raises(InputError, match=r"no column fluent .*these hold numbers: fluency"):
        evaluate(records, human="fluent")


def test_a_bad_record_stops_the_run_unless_it_is_to_go_on(records, run, tmp_path):
    path = save(tmp_path / "o.csv", [*records[:-1], {**records[-1], "fluency": "good"}])
    assert "25: fluency must be a number" in run("evaluate", path, "--metric", "fluency").refusal
    faults = []
    evaluation = evaluate(path, metrics="fluency", on_bad_record=faults.append)
    assert len(faults) == 1
    assert evaluation.score("t5", "metric:fluency").topics == 7


@pytest.mark.parametrize(
    "options", [{"stem": False}, {"stop_words": ["dam"]}, {"profile": "google"}, {"words": 5}]
)
def test_rouge_takes_its_options_here_too(texts, options):
    rows = [{**row, "candidate": row["candidate"].replace("boat", "boats")} for row in texts[::3]]
    rouge = gistmark.rouge(rows, **options)["rouge-l"]
    figure = rouge.recall if "words" in options else rouge.f
    assert evaluate(rows, **options).score("bart", "rouge-l").mean == pytest.approx(figure.mean())


def test_writing_more_wins_by_no_route(texts, tmp_path):
    wide = [
        {
            **only(row, "id document reference"),
            "short": row["candidate"],
            "long": row["document"][:-9],
        }
        for row in texts[:: len(SYSTEMS)]
    ]
    path = save(tmp_path / "wide.csv", wide)
    gistmark.import_files(gistmark.init(tmp_path / "p.gistmark"), [path])
    of_file, of_project = evaluate(path), evaluate(tmp_path / "p.gistmark")
    for system in ("short", "long", "Lead", "Oracle"):
        for measure in ("rouge-1", "rouge-l", "fragment-density"):
            in_project = of_project.score(system, measure)
            assert in_project.mean == pytest.approx(of_file.score(system, measure).mean)
    assert "figure:f" in of_project.score("long", "rouge-1").signature


def test_a_function_is_a_measure(texts):
    def shorter(source, candidate):
        return len(source) - len(candidate)

    evaluation = evaluate(texts, metrics={"gap": shorter, "first": lambda a, b: len(b[0])})
    rows = texts[:: len(SYSTEMS)]
    gaps = [len(row["document"]) - len(row["candidate"]) for row in rows]
    assert evaluation.score("bart", "gap").mean == pytest.approx(fmean(gaps))
    assert evaluation.score("bart", "first").mean == fmean(len(row["reference"]) for row in rows)


def test_sentence_scores_are_a_summariser(run, tmp_path):
    sentences = ["A dam.", '"The salmon are back," she said.', "The old mill fell.", "It rained."]
    record = {"id": "a", "document": sentences, "mine": [0.1, 0.9, 0.2, 0.8]}

    def by_length(given):
        return np.array([len(text) for text in given])

    assert gistmark.summarize(text=sentences, sentences=1, method=by_length).text == sentences[1]
    path = tmp_path / "c.jsonl"
    path.write_text(json.dumps(record))
    chosen = run("summarize", path, "--sentences", 2, "--score-column", "mine", "--json").records
    assert [row["index"] for row in chosen] == [1, 3]
    outputs = [{**record, "reference": "The mill fell.", "candidate": "It fell."}]
    rows = summaries(evaluate(outputs, sentences=2, methods=by_length, score_column="mine"))
    assert rows["a", "mine"]["text"].splitlines() == sentences[1::2]
    assert rows["a", "by_length"]["text"].splitlines() == sentences[1:3]
    with pytest.raises(InputError, match="mine has 2 scores for 4 sentences"):
        gistmark.summarize([{**record, "mine": [1, 2]}], sentences=1, score_column="mine")


def test_workers_give_the_same_figures(expected, records, monkeypatch):
    monkeypatch.setattr(batches, "_TEXTS_IN_A_BATCH", 12)
    shares = []
    evaluation = evaluate(
        records, human="fluency", jobs=2, progress=lambda _, share: shares.append(share)
    )
    assert evaluation.scores == expected.scores
    # The first pass drafts SCUs, in one part.
    assert shares == [1, 0.5, 1]


@pytest.mark.skipif(not ROSE.exists(), reason="RoSE's data is absent")
def test_rose_needs_no_options():
    evaluation = evaluate(ROSE)
    articles = [json.loads(line) for line in ROSE.read_text("utf-8").splitlines()]
    systems = list(articles[0]["system_outputs"])
    acu = np.array([[row["annotations"][name]["acu"] for row in articles] for name in systems])
    references = [row["reference"] for row in articles]
    outputs = ([row["system_outputs"][name] for row in articles] for name in systems)
    rouge = np.array([gistmark.rouge(texts, references)["rouge-2"].f for texts in outputs])
    assert evaluation.score("brio", "human:acu").mean == pytest.approx(0.4602, abs=5e-5)
    by_system = evaluation.correlation("human:acu", "rouge-2")
    assert by_system.kendall == pytest.approx(stats.kendalltau(acu.mean(1), rouge.mean(1))[0])
    assert by_system.pearson_low < by_system.pearson < by_system.pearson_high
    by_topic = [
        stats.spearmanr(*pair)[0] for pair in zip(acu.T, rouge.T, strict=True) if np.ptp(pair[0])
    ]
    by_summary = evaluation.correlation("human:acu", "rouge-2", "summary")
    assert by_summary.spearman == pytest.approx(fmean(by_topic))
    tested = {frozenset((test.better, test.worse)) for test in evaluation.measure_tests}
    assert tested >= set(map(frozenset, combinations(("rouge-1", "rouge-2", "rouge-l"), 2)))

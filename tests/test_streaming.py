"""Corpus commands in a daemon process, on a cluster, after a kill, and on large projects."""

import json
import multiprocessing
import random
import sqlite3
import zipfile
from contextlib import closing

import pytest

import gistmark
from gistmark.measure import batches
from gistmark.runs import export, predicting, workers
from gistmark.sources.output_files import read_outputs
from gistmark.sources.outputs import OutputColumns
from gistmark.store.exporting import exports
from gistmark.store.project import Project
from gistmark.study.content.sample_rows import sample_of
from gistmark.study.evaluation import method_extracts, scoring
from gistmark.suggest.drafting.drafter import RuleDrafter
from gistmark.suggest.matching.matcher import Matcher
from gistmark.suggest.predictors import choose_predictors

WORDS = "river bank storm flood town bridge mayor school road night rain water".split()  # noqa: SIM905


def sentence(rng):
    return " ".join(rng.choices(WORDS, k=6)).capitalize() + "."


@pytest.fixture
def outputs(tmp_path, monkeypatch):
    """Twelve topics, in six parts."""
    monkeypatch.setattr(batches, "_TEXTS_IN_A_BATCH", 6)
    rng = random.Random(0)
    records = []
    for topic in range(12):
        shared = {
            "id": topic,
            "document": [sentence(rng) for _ in range(5)],
            "references": [sentence(rng)],
            "scus": [sentence(rng), sentence(rng)],
        }
        records += [{**shared, "system": name, "candidate": sentence(rng)} for name in "abc"]
    path = tmp_path / "outputs.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def evaluated(outputs, **options):
    (evaluation,) = gistmark.evaluate(outputs, resamples=20, **{"jobs": 1, **options})
    return list(evaluation.records(each=True))


def interrupting_halfway():
    """In the second pass over the topics. The first makes their predicted ceilings."""
    passes = []

    def progress(topics, share):
        if passes and topics >= 6:
            raise KeyboardInterrupt
        if share == 1:
            passes.append(topics)

    return progress


@pytest.fixture
def scored_topics(monkeypatch):
    names = []

    def score_cases(measures, cases):
        names.extend(case.topic.name for case in cases)
        return batches.score_cases(measures, cases)

    monkeypatch.setattr(scoring, "score_cases", score_cases)
    return names


def test_a_killed_evaluation_scores_only_what_is_left(outputs, scored_topics):
    whole, resumed = outputs.with_name("whole.html"), outputs.with_name("resumed.html")
    expected = evaluated(outputs, out=whole)
    with pytest.raises(KeyboardInterrupt):
        evaluated(outputs, out=resumed, progress=interrupting_halfway())
    scored_topics.clear()
    assert evaluated(outputs, out=resumed) == expected
    assert scored_topics == ["6", "7", "8", "9", "10", "11"]
    assert resumed.read_bytes() == whole.read_bytes()
    assert not list(outputs.parent.glob("*.parts"))


@pytest.mark.parametrize("change", ["a setting", "a summary"])
def test_saved_scores_are_not_used_after_a_change(outputs, change):
    report = outputs.with_name("report.md")
    with pytest.raises(KeyboardInterrupt):
        evaluated(outputs, out=report, progress=interrupting_halfway())
    options = {"sentences": 3} if change == "a setting" else {}
    if change == "a summary":
        outputs.write_text(outputs.read_text().replace('"candidate": "', '"candidate": "New ', 1))
    assert evaluated(outputs, out=report, **options) == evaluated(outputs, **options)


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    settings = {"processes": False, "protocol": "tcp", "dashboard_address": None}
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", silence_logs=50, **settings
    ) as started:
        yield started


def test_an_evaluation_on_a_cluster_is_the_same(outputs, cluster):
    assert evaluated(outputs, scheduler=cluster.scheduler_address) == evaluated(outputs)
    assert cluster.scheduler.n_tasks == 12


def test_workers_that_start_early_serve_every_pass(outputs, monkeypatch):
    expected = evaluated(outputs)
    # A failure of this in a worker would go unseen.
    scoring._load_kernels()
    pools, start_pool = [], workers.local
    monkeypatch.setattr(workers, "local", lambda size: pools.append(size) or start_pool(size))
    monkeypatch.setattr(scoring, "_LARGE_OUTPUTS", 0)
    assert evaluated(outputs, jobs=2) == expected
    assert pools == [2]


def interrupt_after_six(count, _):
    if count == 6:
        raise KeyboardInterrupt


def test_a_killed_evaluation_summarises_only_what_is_left(outputs, monkeypatch):
    options = {"methods": "terms", "sentences": 1, "out": outputs.with_name("report.md")}
    with pytest.raises(KeyboardInterrupt):
        evaluated(outputs, progress=interrupt_after_six, **options)
    names, summarise = [], method_extracts.summaries_by
    monkeypatch.setattr(
        method_extracts,
        "summaries_by",
        lambda methods, topic, size: names.append(topic.name) or summarise(methods, topic, size),
    )
    texts = [record["text"] for record in evaluated(outputs, **options) if is_extract(record)]
    assert names == ["6", "7", "8", "9", "10", "11"]
    sources = [json.loads(line)["document"] for line in outputs.read_text().splitlines()[::3]]
    summaries = [gistmark.summarize(text=text, method="terms", sentences=1) for text in sources]
    assert texts == [summary.text for summary in summaries]


def is_extract(record):
    return record["record"] == "summary" and record["kind"] == "method"


def test_a_function_stays_here_and_a_topic_that_fails_it_can_be_passed_over(outputs):
    calls, faults = [], []

    def failing_once(sentences):
        calls.append(sentences)
        return [] if len(calls) == 12 else range(len(sentences))

    options = {"methods": failing_once, "out": outputs.with_name("report.md")}
    records = evaluated(outputs, on_bad_record=faults.append, **options)
    assert [fault.place for fault in faults] == ["topic 11"]
    assert sum(map(is_extract, records)) == 11


def test_a_killed_sample_drafts_only_what_is_left(outputs, monkeypatch):
    monkeypatch.setattr(predicting, "_REQUESTS_IN_A_PART", 3)
    records = [json.loads(line) | {"scus": None} for line in outputs.read_text().splitlines()]
    read, _ = read_outputs(records, OutputColumns())
    expected = sample_of(list(read.cases.values()), 0.5, 0, choose_predictors())
    options = {"out": outputs.with_name("pairs.csv"), "jobs": 1}
    with pytest.raises(KeyboardInterrupt):
        gistmark.sample(records, 0.5, progress=interrupt_after_six, **options)
    drafted, draft = [], RuleDrafter.draft
    monkeypatch.setattr(
        RuleDrafter, "draft", lambda self, some: drafted.extend(some) or draft(self, some)
    )
    assert gistmark.sample(records, 0.5, **options) == expected
    assert len(drafted) == 6


def test_a_daemon_process_does_the_work_itself(outputs, monkeypatch):
    expected = evaluated(outputs)
    # This flag is what makes Python refuse to start a child.
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert evaluated(outputs, jobs=2) == expected


def test_a_killed_sample_resumes_and_passes_over_a_bad_record(outputs, monkeypatch):
    expected = gistmark.sample(outputs, 0.5).pairs
    monkeypatch.setattr(predicting, "_REQUESTS_IN_A_PART", 12)
    outputs.write_text(outputs.read_text() + "\n{")
    faults, asked, judge = [], [], Matcher.judge
    options = {"out": outputs.with_name("pairs.csv"), "jobs": 1, "on_bad_record": faults.append}

    def interrupt(summaries, _):
        if summaries == 24:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gistmark.sample(outputs, 0.5, progress=interrupt, **options)
    assert [fault.place for fault in faults] == ["line 37"]
    monkeypatch.setattr(
        Matcher, "judge", lambda self, some: asked.extend(some) or judge(self, some)
    )
    assert gistmark.sample(outputs, 0.5, **options).pairs == expected
    assert len(asked) == 12


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Nine topics, each a part of its own."""
    monkeypatch.setattr(export, "_CHARACTERS_IN_A_PART", 1)
    rng = random.Random(0)
    records = [{"id": f"t{topic}", "document": [sentence(rng)] * 2} for topic in range(9)]
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("\n".join(map(json.dumps, records)))
    path = gistmark.init(tmp_path / "study.gistmark")
    gistmark.import_files(path, corpus)
    return path


@pytest.fixture
def topics_read(project, monkeypatch):
    asked, read = [], Project.topic
    monkeypatch.setattr(Project, "topic", lambda self, key: asked.append(key) or read(self, key))
    return asked


def test_an_export_reads_each_topic_only_when_the_last_is_written(project, topics_read):
    seen = []
    out = project.with_name("gold.jsonl")
    gistmark.export(project, out, progress=lambda count, _: seen.append((count, len(topics_read))))
    assert seen == [(count, count) for count in range(1, 10)]
    assert [json.loads(line)["id"] for line in out.read_text().splitlines()] == [
        f"t{topic}" for topic in range(9)
    ]
    (archive,) = gistmark.export(project, project.with_name("gold.zip"), format="jsonl")
    with zipfile.ZipFile(archive) as members:
        assert members.namelist() == ["gold.jsonl"]
        assert members.read("gold.jsonl") == out.read_bytes()
    project.with_name("folder").mkdir()
    (in_folder,) = gistmark.export(project, project.with_name("folder"), format="jsonl")
    assert in_folder.read_bytes() == out.read_bytes()


def test_an_export_that_fails_at_its_end_leaves_no_file(project):
    before = set(project.parent.iterdir())
    with pytest.raises(gistmark.InputError, match="no mark by Ann"):
        gistmark.export(project, project.with_name("gold.jsonl"), annotator="Ann")
    assert set(project.parent.iterdir()) == before


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_export_is_the_same_on_workers_and_on_a_cluster(project, cluster):
    with Project(project) as opened:
        expected = {
            f"{topic.name}.xml": exports.to_marked_xml(topic, topic.documents[0], None)
            for topic in opened.topics()
        }
    ways = [{"jobs": 1}, {"jobs": 2}, {"scheduler": cluster.scheduler_address}]
    for number, way in enumerate(ways):
        folder = project.with_name(f"way{number}")
        gistmark.export(project, folder, **way)
        assert files_in(folder) == expected
    assert cluster.scheduler.n_tasks == 9


def test_a_killed_export_writes_only_what_is_left_or_has_changed(project, monkeypatch):
    out = project.with_name("gold.csv")
    with pytest.raises(KeyboardInterrupt):
        gistmark.export(project, out, progress=interrupt_after_six)
    assert not out.exists()
    # A real kill also leaves its draft, which may be a folder.
    (project.with_name("gold.csv.parts") / ".gold.csv.0123abcd.tmp").mkdir()
    with Project(project) as opened:
        opened.describe(opened.topic_id("t2"), "A new query", "news")
    (whole,) = gistmark.export(project, project.with_name("whole.csv"))
    written, records = [], exports.training_records
    monkeypatch.setattr(
        exports, "training_records", lambda topic: written.append(topic.name) or records(topic)
    )
    gistmark.export(project, out)
    assert written == ["t2", "t6", "t7", "t8"]
    assert out.read_bytes() == whole.read_bytes()
    assert not list(project.parent.glob("*.parts"))


def test_an_export_goes_on_past_a_damaged_topic_only_if_asked(project, run):
    (whole,) = gistmark.export(project, project.with_name("whole.jsonl"))
    with closing(sqlite3.connect(project)) as database, database:
        database.execute(
            "UPDATE contents SET json = x'00' "
            "WHERE digest = (SELECT content FROM documents WHERE name = 't4')"
        )
    out = project.with_name("gold.jsonl")
    with pytest.raises(gistmark.InputError, match=r"study.gistmark, topic t4, .*damaged"):
        gistmark.export(project, out)
    assert not out.exists()
    code, _, errors = run("export", project, "--out", out, "--keep-going")
    assert code == 0
    assert "topic t4" in errors
    assert "1 bad record could not be exported" in errors
    lines = whole.read_text().splitlines()
    assert out.read_text().splitlines() == lines[:4] + lines[5:]


def test_a_format_that_is_written_whole_refuses_a_cluster(project):
    with pytest.raises(gistmark.InputError, match="duc is written as a whole"):
        gistmark.export(project, project.with_name("duc"), format="duc", scheduler="unused")


def test_a_summary_of_one_topic_reads_no_other(project, topics_read):
    assert gistmark.summarize(project, topic="t7", sentences=1).topic == "t7"
    assert topics_read == ["t7"]
    with pytest.raises(gistmark.InputError, match="more than 5 topics; name one of: t0, t1"):
        gistmark.summarize(project, sentences=1)
    assert len(topics_read) == 7

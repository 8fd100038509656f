"""SCUs without spans, and their judgements, into and out of a project."""

import json

import pytest

import gistmark
from gistmark.errors import InputError, InputWarning
from gistmark.store.checklists import SampleDesign, checklists, save_answers, save_sample
from gistmark.store.sheets import Sheet
from gistmark.study.content.sampling import drawn
from gistmark.tasks.pyramids.views import offered_text
from tests.test_content import answered, census, evaluated, holds, outputs, true_mean, write_lines

NUGGETS = [
    {
        "qid": "q1",
        "query": "Who won?",
        "run_id": "rag",
        "answer_text": "Moss won the race in the rain.",
        "nuggets": [
            {"text": "Moss won", "importance": "vital", "assignment": "support"},
            {"text": "Moss won by a lap", "importance": "vital", "assignment": "partial_support"},
            {"text": "It rained all day", "importance": "okay", "assignment": "partial_support"},
            {"text": "Lind fell", "importance": "okay", "assignment": "not_support"},
        ],
    }
]


@pytest.fixture
def project(tmp_path):
    with gistmark.Project(gistmark.init(tmp_path / "study.gistmark")) as project:
        yield project


def records_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_realsumm_is_scored_as_published_and_exported_unchanged(project, shared, tmp_path):
    folder = shared / "realsumm"
    gistmark.import_files(project, folder)
    shares = [
        sum(checklist.credit(index) for index in range(len(checklist.scus))) / len(checklist.scus)
        for checklist in project.checklists()
        if checklist.system == "abs_bart_out"
    ]
    assert sum(shares) / 70 == pytest.approx(0.4771, abs=5e-5)
    written = gistmark.export(project, tmp_path / "again", format="realsumm")
    assert len(written) == 54
    for file in written:
        name = file.relative_to(tmp_path / "again")
        assert file.read_bytes() == (folder / name).read_bytes(), name


def test_rose_keeps_its_scores_through_a_project(project, shared, tmp_path):
    records = records_in(shared / "rose" / "twelve-systems.jsonl")[:2]
    file = write_lines(tmp_path / "rose.jsonl", records)
    gistmark.import_files(project, file)
    direct, imported = evaluated(file), evaluated(project)
    for measure in ("content", "content:normalised"):
        expected = direct.score("brio", measure).mean
        assert imported.score("brio", measure).mean == pytest.approx(expected)
    (again,) = gistmark.export(project, tmp_path / "again.jsonl", format="rose")
    for before, after in zip(records, records_in(again), strict=True):
        for key in ("example_id", "reference", "reference_acus", "system_outputs", "annotations"):
            assert after[key] == before[key], key


def test_nuggets_have_their_four_scores_and_are_exported_unchanged(project, tmp_path):
    file = write_lines(tmp_path / "nuggets.jsonl", NUGGETS)
    gistmark.import_files(project, file)
    by_hand = {"": 2 / 4, ":strict": 1 / 4, ":vital": 1.5 / 2, ":vital-strict": 1 / 2}
    for evaluation in (evaluated(file), evaluated(project)):
        assert {name: evaluation.score("rag", f"content{name}").mean for name in by_hand} == by_hand
    (again,) = gistmark.export(project, tmp_path / "again.jsonl", format="nuggetizer")
    assert records_in(again) == NUGGETS


def test_outputs_and_judgements_go_in_once_and_come_out_as_tables(project, tmp_path):
    files = [
        write_lines(tmp_path / "judged.jsonl", census(outputs(4))),
        write_lines(tmp_path / "outputs.jsonl", outputs(4)),
    ]
    assert gistmark.import_files(project, files).added["answers"] == 32
    assert not gistmark.import_files(project, files).added
    gistmark.export(project, tmp_path / "out", format="table")
    exported = evaluated(tmp_path / "out" / "outputs.jsonl", tmp_path / "out" / "judgements.csv")
    for evaluation in (evaluated(project), exported):
        assert evaluation.score("good", "content").mean == pytest.approx(true_mean("good", 4))
    with pytest.raises(InputError, match="no weights"):
        gistmark.export(project, tmp_path / "other", format="realsumm")


def test_an_import_never_replaces_an_answer(project, tmp_path):
    rows = census(outputs(1))
    gistmark.import_files(project, outputs(1))
    gistmark.import_files(project, write_lines(tmp_path / "first.jsonl", rows))
    opposite = [row | {"present": 1 - row["present"]} for row in rows]
    second = write_lines(tmp_path / "second.jsonl", opposite)
    with pytest.raises(InputError, match="holds other answers"):
        gistmark.import_files(project, second)
    gistmark.import_files(project, second, annotator="Bo")
    assert evaluated(project).score("good", "content").mean == 0.5


def test_a_table_with_a_row_for_each_scu(project, tmp_path):
    table = tmp_path / "scus.csv"
    table.write_text(
        "id,scu,weight,importance\na,Moss won.,2,vital\nb,Rain.,1,\na,Lind fell.,1,Okay\n"
    )
    gistmark.import_files(project, table)
    scus = project.pyramid(project.topic_id("a")).scus
    assert [(scu.label, scu.weight, scu.importance) for scu in scus] == [
        ("Moss won.", 2, "vital"),
        ("Lind fell.", 1, "okay"),
    ]


def test_imported_drafts_stay_flagged(project, tmp_path):
    drafts = tmp_path / "drafts.jsonl"
    gistmark.draft([{"id": "a", "references": ["Moss won the race."]}], out=drafts)
    gistmark.import_files(project, drafts)
    assert all(scu.drafted for scu in project.pyramid(project.topic_id("a")).scus)


def test_a_draft_that_repeats_a_topic_for_each_system_gives_its_scus_once(project, tmp_path):
    drafts = tmp_path / "drafts.jsonl"
    record = {"id": "a", "references": ["Moss won the race. Lind broke her wrist."]}
    gistmark.draft([record | {"system": system} for system in ("bart", "t5")], out=drafts)
    gistmark.import_files(project, drafts)
    labels = [scu.label for scu in project.pyramid(project.topic_id("a")).scus]
    assert labels == ["Moss won the race.", "Lind broke her wrist."]


@pytest.mark.parametrize("number", ["0", "14"])
def test_the_length_of_a_pyramids_reference_is_not_taken_for_a_limit(project, number, monkeypatch):
    # Stored projects have headers with the length in them.
    monkeypatch.setattr("gistmark.formats.pyramid_text._NO_LIMIT", number)
    reference = "Moss won the race in the rain on Sunday, and Lind broke her wrist."
    record = {"id": "a", "system": "short", "candidate": "Moss won.", "references": [reference]}
    gistmark.import_files(project, [record])
    (before,) = gistmark.evaluate(project)
    sheet = Sheet("pyramid", project.topic_id("a"), "gold")
    scu = {"label": "Moss won", "order": 0, "contributors": [], "weight": 1}
    project.put(sheet, "edit", {"text": offered_text(project, sheet), "scu:1": scu})
    (after,) = gistmark.evaluate(project)
    assert after.score("short", "rouge-1").mean == before.score("short", "rouge-1").mean


def test_imported_rows_of_a_sample_do_not_pass_for_one(project, tmp_path):
    gistmark.import_files(project, outputs(8))
    rows = answered(gistmark.sample(outputs(8), 0.2).records())
    with pytest.warns(InputWarning, match="not the sample's probabilities"):
        gistmark.import_files(project, write_lines(tmp_path / "judged.jsonl", rows))
    assert evaluated(project).score("good", "content").predicted


def test_a_projects_sample_counts_only_when_it_is_finished(project, tmp_path):
    gistmark.import_files(project, outputs(8))
    held = checklists(project)
    sampled = dict(zip(held, drawn(list(held.values()), 0.5, 2), strict=True))
    save_sample(project, SampleDesign(0.5, 2), sampled)
    questions = [(number, scu) for number, asked in sampled.items() for scu in asked.asked]

    def answer(number, scu):
        checklist = sampled[number]
        word = "present" if holds(checklist.topic, checklist.system, scu) else "absent"
        save_answers(project, number, "Ann", checklist.scus, {scu: word})

    for question in questions[1:]:
        answer(*question)
    unfinished = evaluated(project)
    assert unfinished.score("good", "content").predicted
    assert any("unfinished: 1 of its 32" in gap.reason for gap in unfinished.left_out)
    answer(*questions[0])
    score = evaluated(project).score("good", "content")
    from_file = evaluated(outputs(8), answered(gistmark.sample(outputs(8), 0.5, seed=2).records()))
    gistmark.export(project, tmp_path / "out", format="table")
    exported = evaluated(tmp_path / "out" / "outputs.jsonl", tmp_path / "out" / "judgements.csv")
    assert not score.predicted
    for other in (from_file, exported):
        assert other.score("good", "content").mean == pytest.approx(score.mean)


def test_an_empty_output_counts_in_a_project_as_it_does_in_a_file(project, tmp_path):
    records = outputs(3)
    records[0]["candidate"] = ""
    gistmark.import_files(project, records)
    direct, imported = (evaluated(source).score("good", "content") for source in (records, project))
    assert (imported.topics, imported.mean) == (3, pytest.approx(direct.mean))

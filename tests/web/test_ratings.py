import csv
import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gistmark
from gistmark.errors import InputError
from gistmark.gold.ratings import Question, Rating
from gistmark.store.sheets import Sheet
from gistmark.store.studies import STUDIES, studies
from gistmark.study.rating_table import rating_table
from gistmark.tasks.ratings import views as ratings
from gistmark.tasks.ratings.design import Design, choices, make_study, uniform
from tests.web.pages import assert_accessible, click, go, press, saved

DEMO = Path(gistmark.__file__).parent / "data" / "demo"
TELLING = re.compile(r"MU?SW|Reference \d|Peer \d|Random,|(oracle|random|peer|reference):\w|Secret")


@pytest.fixture
def project(tmp_path):
    path = gistmark.init(tmp_path / "study.gistmark")
    gistmark.import_files(path, DEMO)
    return path


@pytest.fixture
def opened(project):
    with gistmark.Project(project) as own:
        yield own


def make(project, **changes):
    design = {"topics": [1, 2], "systems": ["reference:1", "peer:2"], "raters": ["ann", "bob"]}
    number = make_study(project, Design(**design | changes), "owner")
    return studies(project)[str(number)]


def rate(project, rater, study, key, values):
    project.put(Sheet("rated", 0, rater), "rate", {f"answers:{study}:{key}": values})


def test_alpha_is_krippendorffs_published_figure_and_topics_weigh_the_same():
    coders = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    given = [
        Rating(f"t{unit}", "s", str(coder), "q", int(value))
        for coder, row in enumerate(coders)
        for unit, value in enumerate(row)
        if value != "."
    ]
    table = rating_table(given, ["unrated"])
    (row,) = table.rows
    assert row.agreement.alpha == pytest.approx(0.849, abs=5e-4)
    unrated, cell = row.cells
    assert cell.mean == pytest.approx((1 + 2.25 + 3 + 3 + 2 + 2.5 + 4 + 1.25 + 2 + 5 + 1 + 3) / 12)
    assert 1 < cell.low < cell.mean < cell.high < 4
    assert (unrated.mean, unrated.reason) == (None, "nobody has rated this yet")
    assert rating_table(reversed(given), ["unrated"]) == table
    (alone,) = rating_table(given[:1]).rows
    assert (alone.agreement.alpha, alone.cells[0].low) == (None, None)
    assert alone.agreement.reason


def test_nists_ratings_get_the_same_table(opened, shared):
    (file,) = shared.rglob("duc-masked/2006/official/content.table")
    gistmark.import_files(opened.path, file)
    rows = [line.split() for line in file.read_text().splitlines() if line.startswith("D06")]
    scores = [int(row[4]) for row in rows if row[3] == "2"]
    table = ratings.table(opened, None)
    assert table.rows[0].cells[table.systems.index("2")].mean == sum(scores) / len(scores)
    assert table.rows[0].agreement.alpha is None


def test_every_kind_of_summary_is_frozen_or_reported(opened, tmp_path):
    (tmp_path / "bare.txt").write_text("The ferry sails at noon. It carries forty cars.")
    gistmark.import_files(opened.path, tmp_path / "bare.txt")
    systems = [each["id"] for each in choices(opened, "owner")["systems"]]
    study = make(opened, topics=[1, 3], systems=systems)
    texts = {(i.topic, i.system): opened.database.kept(i.text) for i in study.items(opened)}
    topic = opened.topic(1)
    for system, options in {
        "MSW": {"objective": "total"},
        "MUSW": {},
        "Random, weighted": {"baseline": "weighted"},
    }.items():
        assert texts[1, system] == uniform(gistmark.oracle(topic, words=100, **options).text)
    assert texts[1, "Default summariser"] == uniform(gistmark.summarize(topic, words=100).text)
    notes = ratings.results(opened, study)["study"]["notes"]
    left_out = {note["system"] for note in notes if not note["made"] and note["topic"] == "bare"}
    assert {"MSW", "ROUGE-2 bound", "Reference 1", "Peer 1", "Random, uniform"} <= left_out
    assert len(texts) + sum(not note["made"] for note in notes) == 2 * len(systems)
    assert uniform(" a\r\n\tb\u00a0 c\u00adafe\u0301\ufeff\n") == "a b café"

    def drawn(seed):
        return make(opened, sample=1, seed=seed).items(opened)[0].topic

    assert [drawn(0), drawn(1)] == [drawn(0), drawn(1)] == [2, 1]


def test_a_new_study_starts_with_summaries_that_the_project_can_give(opened, tmp_path):
    assert "oracle:musw" in choices(opened, "owner")["ticked"]
    path = gistmark.init(tmp_path / "outputs.gistmark")
    gistmark.import_files(path, DEMO / "outputs.jsonl")
    with gistmark.Project(path) as unlabelled:
        ticked = choices(unlabelled, "owner")["ticked"]
    assert ticked == ["reference:1", "peer:copier", "peer:padder", "peer:garbler", "peer:rewriter"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"scale": (5, 5)},
        {"raters": []},
        {"raters": ["gold"]},
        {"sample": 3},
        {"topics": [9]},
        {"systems": ["peer:nobody"]},
        {"questions": [Question("a"), Question("A ")]},
    ],
)
def test_a_wrong_design_makes_no_study(opened, wrong):
    with pytest.raises(InputError):
        make(opened, **wrong)
    assert studies(opened) == {}


def test_answers_are_checked_and_studies_are_never_pooled(opened):
    asked = [Question("=focus"), Question("fluency")]
    first, second = make(opened, questions=asked), make(opened, questions=asked, scale=(1, 5))
    key, other = first.items(opened)[0].key, second.items(opened)[0].key
    for wrong in [
        ("eve", 1, key, [1, 1]),
        ("ann", 1, other, [1, 1]),
        ("ann", 3, key, [1, 1]),
        *(("ann", 2, other, values) for values in ([6, 1], [0, 1], [1.5, 1], [True, 1], [1])),
    ]:
        with pytest.raises(InputError):
            rate(opened, *wrong)
    rate(opened, "ann", 1, key, [9, 8])
    rate(opened, "ann", 2, other, [4, 3])
    rate(opened, "bob", 2, other, [4, None])
    assert [(r.summary, r.question, r.value) for r in opened.ratings()][::2] == [
        ("A", "=focus (study 1, 1 to 10)", 9),
        ("A", "=focus (study 2, 1 to 5)", 4),
    ]
    assert "fluency (study 2, 1 to 5)" in gistmark.agree(opened).overall
    assert b"\n'=focus,Reference 1,9.0," in ratings.table_csv(opened, first)
    entry = opened.sheets.read(STUDIES)["study:1"]
    for change in (
        {"raters:1": ["bob"]},
        {"study:1": None, "raters:1": None},
        {"study:1": entry | {"scale": [1, 5]}},
    ):
        with pytest.raises(InputError, match="has answers"):
            opened.put(STUDIES, "change", change)
    opened.put(STUDIES, "close", {"closed:1": True})
    with pytest.raises(InputError, match="closed"):
        rate(opened, "ann", 1, key, None)


def test_no_response_to_a_rater_tells_the_system(opened, server):
    systems = ["reference:1", "oracle:msw", "random:uniform", *(f"peer:{n}" for n in range(1, 7))]
    study = make(opened, name="Secret", systems=systems, raters=["ann", "owner"])
    make(opened, raters=["bob"])
    system_of = {item.key: item.system for item in study.items(opened)}
    orders = []
    for name, link in (("ann", gistmark.invite(opened.path, "ann")), ("owner", server.link)):
        with server.client(f"{server.url}/?{link.partition('/?')[2]}") as client:
            items = client.get("/api/rate/1").json()["items"]
            assert client.get("/api/rate/1").json()["items"] == items
            assert all(list(item) == ["key", "topic", "text"] for item in items)
            assert all(item["text"] == " ".join(item["text"].split()) for item in items)
            orders.append([system_of[item["key"]] for item in items])
            responses = []
            for value in (11, 5):
                change = [f"answers:1:{items[0]['key']}", None, [value] * 7]
                edit = {"id": f"{name}{value}", "sheet": ["rated", 0, name], "action": "rate"}
                responses.append(client.post("/api/edits", json=edit | {"changes": [change]}))
            own = ["/ratings", "/api/ratings", "/rate/1", "/api/rate/1", "/api/rate/1/topics/1"]
            own.append(f"/api/sheets/rated/0?annotator={name}")
            barred = ["/rate/2", "/api/rate/2", "/api/rate/3", "/api/rate/1/topics/3"]
            if name == "ann":
                barred += ["/ratings/1", "/ratings/new", "/api/studies", "/api/studies/1"]
                barred += [f"/api/studies/1/{f}.csv" for f in ("table", "ratings", "summaries")]
                barred += [
                    f"/api/sheets/{s}" for s in ("study/0?annotator=", "rated/0?annotator=bob")
                ]
            responses += map(client.get, own + barred)
        statuses = [400, 200] + [200] * len(own) + [403] * len(barred)
        assert [each.status_code for each in responses] == statuses
        assert [r.url for r in responses if TELLING.search(f"{r.headers}{r.text}")] == []
    assert ratings.results(opened, study)["study"]["exposed"] == []
    with server.client(
        f"{server.url}/?" + gistmark.invite(opened, "ann").partition("?")[2]
    ) as client:
        assert [client.get(path).status_code for path in ("/pyramids/2", "/peers/1")] == [403, 403]
    opened.put(Sheet("assigned", 0, "ann"), "assign", {"pyramid:2": True})
    told = ratings.results(opened, study)["study"]
    assert told["heldUp"] == [("ann", {"marks": 0, "pyramid": 1, "peer": 0, "checklist": 0})]
    opened.put(Sheet("pyramid", 2, "ann"), "copy", opened.sheets.read(opened.leading("pyramid", 2)))
    assert ratings.results(opened, study)["study"]["exposed"] == ["ann"]
    assert orders[0] != orders[1]
    assert list(system_of.values()) not in orders


def test_a_study_from_its_form_to_its_table(project, server, page, visit):
    link = gistmark.invite(project, "ann")
    go(page, "/ratings/new")
    click(page, "Make the study")
    expect(page.locator(".fault")).to_have_text("Choose at least one rater.")
    for label in ("Reference 2", "MSW", "Random, weighted", "ann", "owner"):
        page.get_by_label(label, exact=True).click()
    assert_accessible(page)
    click(page, "Make the study")
    page.get_by_role("link", name="Rate first").click()
    page.wait_for_selector(".summary")
    for place in range(4):
        for question in range(7):
            page.locator(".points").nth(question).get_by_text(str(place + 2), exact=True).click()
        click(page, "Next" if place < 3 else "Previous")
    saved(page)

    ann = visit(f"{server.url}/?{link.partition('/?')[2]}")
    seen = []
    ann.on("response", lambda response: seen.append(response))
    go(ann, "/rate/1")
    first = ann.locator(".summary").inner_text()
    press(ann, "d 0 9 Control+z ArrowRight ArrowRight")
    expect(ann.locator("[aria-pressed=true]")).to_have_text(["10", "2"])
    expect(ann.locator("article")).to_have_count(4)
    assert_accessible(ann)
    saved(ann)
    assert not any(TELLING.search(r.text()) for r in seen if re.search("/rate", r.url))
    assert not TELLING.search(ann.content())
    assert go(ann, "/rate/1").locator(".summary").inner_text() == first
    press(ann, "3 3 3 3 3" + " Enter 0 2 3 3 3 3 3" * 3)
    expect(ann.get_by_text("You have rated them all")).to_be_visible()
    saved(ann)

    go(page, "/ratings/1")
    with page.expect_download() as download:
        click(page, "Download all ratings")
    text = Path(download.value.path()).read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == 2 * 4 * 7
    own = [int(r["value"]) for r in rows if (r["system"], r["question"]) == ("MUSW", "readability")]
    expect(page.locator(".means tbody tr").nth(1).locator("b").nth(1)).to_have_text(
        f"{sum(own) / 4:.2f}"
    )
    assert_accessible(page)
    click(page, "Close the study")
    expect(page.locator("h1")).to_have_text("Study 1 (closed)")
    expect(go(ann, "/rate/1").locator(".points button").first).to_be_disabled()


def test_a_long_scale_is_typed(opened, page):
    make(opened, raters=["owner"], scale=(0, 100), questions=[Question("a"), Question("b")])
    press(go(page, "/rate/1"), "7 5 Enter 1 0 0 Enter Enter 9 9 9 Enter Control+a 0 Tab 8")
    click(page, "Next")
    expect(page.get_by_text("Summary 3 of 4")).to_be_visible()
    saved(page)
    assert sorted(each.value for each in opened.ratings()) == [0, 8, 75, 100]

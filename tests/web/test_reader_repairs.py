"""In the reading view, a click does what was meant, and sentences can be joined and split."""

import random

from playwright.sync_api import expect

import gistmark
from tests.samples import save
from tests.web.pages import (
    assert_accessible,
    click,
    click_on,
    drag_over,
    go,
    marked_texts,
    press,
    read,
    saved,
    sentence,
)

COUNCIL, CLOSE = "The council met on Monday.", "The Ossery bridge will close in May."
DRIVERS, CLAUSE = "Many drivers complained, but", "the Ossery bridge will close soon"


def marking_of(project, document=1, annotator="owner"):
    with gistmark.Project(project) as opened:
        return opened.marker(document, annotator).marking


def marks_of(page, project, document=1):
    """Each mark's words, its score, and whether it is in a group."""
    saved(page)
    with gistmark.Project(project) as opened:
        text = opened.document(document).text
    marks = marking_of(project, document).marks
    return [(mark.span.of(text), mark.score, bool(mark.group)) for mark in marks]


def test_a_dragged_clause_is_whole_words_and_leaves_the_rest_marked(page, project):
    click_on(sentence(read(page), 5))
    click(page, "Important")
    drag_over(sentence(page, 5), "he Ossery bridge will close so")
    click(page, "Very important")
    assert marks_of(page, project) == [(DRIVERS, 1, False), (CLAUSE, 2, False)]
    drag_over(sentence(page, 5), "ut")
    click(page, "Unmark")
    assert marks_of(page, project) == [("Many drivers complained,", 1, False), (CLAUSE, 2, False)]


def test_a_group_takes_clauses_and_forgets_a_wrong_click(page, project):
    drag_over(sentence(read(page), 5), CLAUSE)
    click(page, "Group")
    drag_over(sentence(page, 3), "Ossery bridge")
    grouped = [("Ossery bridge", 1, True), (CLAUSE, 1, True)]
    assert marks_of(page, project) == grouped
    for _ in range(2):
        click_on(sentence(page, 1))
    assert marks_of(page, project) == grouped
    click_on(sentence(page, 1))
    saved(page)
    click_on(sentence(read(go(page, "/")), 1))
    click(page, "Leave the group")
    assert marks_of(page, project) == grouped


def test_a_sentence_that_was_marked_before_stays_marked_when_it_leaves(page, project):
    press(read(page), "j 2 j j 1 g k k Enter Enter Escape")
    assert marks_of(page, project) == [(COUNCIL, 2, False), (CLOSE, 1, False)]


def test_unmark_leaves_no_link_and_no_group_of_one(page, project):
    press(read(page), "j g j j Enter Escape j j l 1 Escape x")
    assert marks_of(page, project) == [(COUNCIL, 1, False)]
    assert marking_of(project).links == ()
    press(page, "u")
    assert marks_of(page, project) == [(COUNCIL, 1, True), (CLOSE, 1, True)]
    assert len(marking_of(project).links) == 1


def test_a_group_of_one_is_dissolved_in_another_document_too(page, project, tmp_path):
    gistmark.import_files(project, save(tmp_path, "b.txt", "Tolls will end."), topic="story")
    with gistmark.Project(project) as opened:
        opened.marker(1, "owner").mark(1, group="g")
        opened.marker(2, "owner").mark(0, group="g")
    read(page)
    for key, is_grouped in (("j x", False), ("u", True)):
        with page.expect_response(
            lambda reply: (
                reply.url.endswith("/edits") and reply.request.post_data_json["sheet"][1] == 2
            )
        ):
            press(page, key)
        assert marks_of(page, project, 2) == [("Tolls will end.", 1, is_grouped)]


def test_group_numbers_are_the_same_after_a_reload(page):
    def badges():
        marks = page.locator("article mark")
        return marks.evaluate_all("marks => marks.map(mark => mark.dataset.badge)")

    press(read(page), "End g k Enter Escape Home j g j Enter Escape")
    before = badges()
    saved(page)
    read(go(page, "/"))
    assert badges() == before == ["★1 G1"] * 2 + ["★1 G2"] * 2


_PLAY = """async (steps) => {
  const { Marking } = await import("/static/reader/marking.js");
  const { Sheet } = await import("/static/sheet.js");
  const doc = await (await fetch("/api/documents/1", { headers: { "X-Gistmark": "1" } })).json();
  const marking = new Marking(doc, await Sheet.open("marks", 1));
  for (const [target, score] of steps) score ? marking.mark(target, score) : marking.unmark(target);
}"""


def test_python_and_the_page_mark_alike(page, project):
    chance, steps = random.Random(3), []
    with gistmark.Project(project) as opened:
        for name in ("owner", "python"):
            marker = opened.marker(1, name)
            for index in range(1, 9):
                marker.mark(index, group=f"g{index % 3}")
                marker.link(index, index - 1)
        text = marker.document.text
        spaces = [
            at for span in marker.document.sentences for at in range(*span) if text[at] == " "
        ]
        for _ in range(30):
            first = chance.randrange(len(spaces) - 6)
            words = (spaces[first] + 1, spaces[first + chance.randint(1, 6)])
            target, score = chance.choice([words, chance.randrange(10)]), chance.randrange(3)
            steps.append((target, score))
            if score:
                marker.mark(target, score)
            else:
                marker.unmark(target)
    page.evaluate(_PLAY, steps)
    saved(page)
    by_page, by_python = marking_of(project), marking_of(project, annotator="python")
    assert (by_page.marks, by_page.links) == (by_python.marks, by_python.links)


def test_sentences_are_split_joined_and_put_back(page, project):
    press(read(page), "j j j j j 1 j l 1 Escape")
    marked = marks_of(page, project)
    sentences = page.locator("[data-sentence]")
    page.get_by_text("Join or split sentences").click()
    drag_over(sentence(page, 5), "but")
    page.get_by_role("button", name="Split before").dblclick()
    expect(sentences).to_have_count(11)
    expect(sentence(page, 6)).to_have_text(f"but {CLAUSE}.")
    assert [link.sentence for link in marking_of(project).links] == [7]
    assert_accessible(page)

    with gistmark.Project(project) as opened:
        opened.marker(1, "ana").link(6, 5)
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    click(page, "Join with the next")
    expect(sentences).to_have_count(10)
    assert 'ana loses the link from "but the Ossery' in questions[0]
    click(page, "Put back the last join")
    expect(sentences).to_have_count(11)
    assert len(marking_of(project, annotator="ana").links) == 1
    assert marked_texts(project) == [words for words, *_ in marked]


def test_edits_that_waited_through_a_join_land_on_their_words(page, project, server):
    press(read(page), "End")
    server.kill()
    press(page, "1 l 1 Escape")
    expect(page.locator("#saving")).to_contain_text("2 edits waiting")
    with gistmark.Project(project) as opened:
        opened.join_sentences("story", 1)
    server.start()
    expect(page.locator("[data-sentence]")).to_have_count(9)
    expect(sentence(page, 8)).to_have_attribute("data-needs", "↰ 8")
    assert marked_texts(project) == ["Buses will be rerouted."]
    assert [link[:2] for link in marking_of(project).links] == [(8, (7,))]


def test_only_the_owner_repairs_and_only_what_is_on_the_page(project, server):
    asked = {"sentence": 1, "edition": 0}
    with server.client(gistmark.invite(project, "ana", public_url=server.url)) as ana:
        assert ana.post("/api/documents/1/join", json=asked).status_code == 403
    with server.client() as owner:
        answers = [owner.post("/api/documents/1/join", json=asked).status_code for _ in range(2)]
    assert answers == [200, 409]


def test_on_a_phone_the_panels_leave_the_text_free(visit, server):
    page = read(visit(server.link, viewport={"width": 375, "height": 667}))
    press(page, "j j j g")
    panel = page.get_by_role("tabpanel")
    for is_unfolded in (False, True, False):
        expect(panel).to_have_count(int(is_unfolded))
        # At one instant, since the panel may still be filling.
        text, actions, aside = page.evaluate(
            "all => all.map(one => document.querySelector(one).getBoundingClientRect().toJSON())",
            [".scroller", ".actions", "aside"],
        )
        assert text["y"] + text["height"] <= actions["y"] + 1
        assert actions["y"] + actions["height"] <= aside["y"] + 1
        assert text["height"] > 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        page.get_by_role("tab", name="Sentence").press("Enter")

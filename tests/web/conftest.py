import pytest
from playwright.sync_api import expect

import gistmark
from benchmarks.browsing import CHROMIUM, Server, chromium
from tests.web.pages import STORY

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with chromium() as started:
        yield started


@pytest.fixture
def project(tmp_path):
    """The path of a project whose document 1 is the story."""
    path = gistmark.init(tmp_path / "study.gistmark")
    (tmp_path / "story.md").write_text(STORY, encoding="utf-8")
    gistmark.import_files(path, tmp_path / "story.md", genre="news")
    return path


@pytest.fixture
def server(project):
    with Server(project) as started:
        yield started


@pytest.fixture
def visit(browser):
    """Follows a link in a new profile. A script error or a foreign request fails the test."""
    contexts, faults = [], []

    def visit(link, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        contexts.append(context)
        context.set_default_timeout(60_000)
        own = (link.partition("/?")[0], "blob:")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page = context.new_page()
        page.goto(link)
        page.wait_for_selector("main[data-ready]")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert [fault for fault in faults if "cannot be reached" not in str(fault)] == []


@pytest.fixture
def page(visit, server):
    return visit(server.link)

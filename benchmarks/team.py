"""A team editing at once, and the pages of a large project."""

from __future__ import annotations

import http.client
import json
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import gistmark
from benchmarks.browsing import CHROMIUM, Server, chromium
from benchmarks.project import long_document
from benchmarks.timing import header, row, timed
from gistmark.store.sheets import Sheet
from gistmark.suggest.combination import DEFAULT

ANNOTATORS, DOCUMENTS, SECONDS = 50, 10_000, 10
_MINUTES = "The council met on day {}. Engineers had inspected the cables. Tolls end in April."


def _project(folder: Path) -> Path:
    """Document 1 is long, and the others are short."""
    project = gistmark.init(folder / "team.gistmark")
    (folder / "long.txt").write_text(long_document(2000))
    (texts := folder / "texts").mkdir()
    for number in range(1, DOCUMENTS):
        (texts / f"{number}.txt").write_text(_MINUTES.format(number))
    gistmark.import_files(project, folder / "long.txt")
    gistmark.import_files(project, texts)
    return project


class _Annotator:
    """A bare connection, so that the clients take little of the processor from the server."""

    def __init__(self, server: Server, name: str, link: str) -> None:
        with server.client(link) as client:
            self.document = client.get("/api/overview").json()["documents"][-1]["id"]
            cookie = "; ".join(map("=".join, client.cookies.items()))
        self.name, self.sent = name, 0
        self._headers = {"Cookie": cookie, "X-Gistmark": "1", "Content-Type": "application/json"}
        self._connection = http.client.HTTPConnection(server.url.removeprefix("http://"))

    def work(self, start: float) -> list[float]:
        """Milliseconds from when each edit was due, so that a queue cannot hide."""
        times, chance = [], random.Random(f"{self.name}{self.sent}")
        for second in range(SECONDS):
            due, place = start + second + chance.random(), 4 * self.sent
            change = [f"mark:{self.sent}", None, {"start": place, "end": place + 3, "score": 1}]
            edit = {"id": f"{self.name}-{self.sent}", "sheet": ["marks", self.document, self.name]}
            body = json.dumps(edit | {"action": "mark", "changes": [change]}).encode()
            time.sleep(max(due - time.perf_counter(), 0))
            self._connection.request("POST", "/api/edits", body, self._headers)
            self._connection.getresponse().read()
            times.append(1000 * (time.perf_counter() - due))
            self.sent += 1
        return times


def _edit_together(label: str, project: Path, team: list[_Annotator]) -> None:
    start = time.perf_counter() + 0.2
    with ThreadPoolExecutor(len(team)) as pool:
        times = np.concatenate(list(pool.map(lambda each: each.work(start), team)))
    with gistmark.Project(project) as opened:
        kept = sum(len(opened.sheets.read(Sheet("marks", a.document, a.name))) for a in team)
    lost = sum(each.sent for each in team) - kept
    row(label, len(times), lost, *np.percentile(times, [50, 95]).tolist())


def _keep_busy(server: Server, stop: threading.Event) -> None:
    with server.client() as client:
        while not stop.is_set():
            asked = {"columns": [DEFAULT.to_data()], "percent": 10}
            client.post("/api/documents/1/laboratory", json=asked).raise_for_status()


def _open_pages(server: Server, annotators_link: str) -> None:
    header(f"Pages of a project of {DOCUMENTS:,} documents", "Page", "Seconds until usable")
    pages = {
        "Start page, owner": (server.link, "/"),
        "Start page, annotator": (annotators_link, "/"),
        "Team page": (server.link, "/team"),
    }
    with chromium() as browser:
        for label, (link, path) in pages.items():
            page = browser.new_context().new_page()
            page.request.get(link)  # Takes the cookie, and leaves the cache empty.
            start = time.perf_counter()
            page.goto(server.url + path)
            page.wait_for_selector("main[data-ready]")
            row(label, time.perf_counter() - start)
            page.context.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = _project(Path(folder))
        with Server(project) as server, server.client() as owner:
            links = {
                name: owner.post("/api/team/invite", json={"name": name}).json()["link"]
                for name in (f"annotator {number}" for number in range(ANNOTATORS))
            }
            asked = {"kind": "marks", "names": list(links), "overlap": 2}
            seconds, _ = timed(lambda: owner.post("/api/team/assign", json=asked), repeats=1)
            team = [_Annotator(server, name, link) for name, link in links.items()]
            title = f"{ANNOTATORS} annotators, each making an edit a second"
            header(title, "Meanwhile", "Edits", "Lost", "Median ms", "95th percentile ms")
            _edit_together("Nothing else", project, team)
            with ThreadPoolExecutor(1) as pool:
                busy = pool.submit(_keep_busy, server, stop := threading.Event())
                try:
                    _edit_together("The laboratory runs on 2,000 sentences", project, team)
                finally:
                    stop.set()
                busy.result()
            if CHROMIUM:
                _open_pages(server, links["annotator 0"])
                row("Assigning each document to two annotators", seconds)

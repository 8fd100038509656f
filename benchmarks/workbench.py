"""The reading view in Chromium, on a long document with many marks."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

import numpy as np

import gistmark
from benchmarks.browsing import Server, chromium
from benchmarks.project import long_document
from benchmarks.timing import header, row

# From the key's own time stamp to the frame after the mark appears, and to "Saved".
_WATCH = """() => {
  window.times = [];
  const status = document.getElementById("saving");
  addEventListener("keydown", ({ key, timeStamp }) => {
    if (key !== "1") return;
    const shown = new Promise((done) =>
      requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    const durable = new Promise((done) => {
      const watcher = new MutationObserver(() => {
        if (status.textContent === "Saved") watcher.disconnect(), done(performance.now());
      });
      watcher.observe(status, { childList: true });
    });
    times.push(Promise.all([shown, durable]).then((ends) => ends.map((end) => end - timeStamp)));
  }, { capture: true });
}"""


def main() -> None:
    title = "A document of 5,000 sentences with 1,000 marks, milliseconds"
    header(title, "What", "Median", "95th percentile")
    with tempfile.TemporaryDirectory() as name:
        path = gistmark.init(Path(name, "long.gistmark"))
        Path(name, "long.txt").write_text(long_document(5000))
        gistmark.import_files(path, Path(name, "long.txt"))
        with gistmark.Project(path) as project, project.database.writing():
            marker = project.marker(1, "owner")
            for sentence in range(0, 5000, 5):
                marker.mark(sentence)
        with Server(path) as server, chromium() as browser:
            page, usable, suggested = browser.new_page(), [], []
            for _ in range(5):
                page.goto(server.link)
                start = time.perf_counter()
                page.goto(f"{server.url}/documents/1")
                page.locator("main[data-ready] article mark").first.wait_for()
                usable.append(1000 * (time.perf_counter() - start))
                page.locator("article .suggested").first.wait_for(state="attached")
                suggested.append(1000 * (time.perf_counter() - start))
                page.wait_for_selector("main[data-analysed]")
            page.evaluate(_WATCH)
            for step, pause in enumerate(np.random.default_rng(0).uniform(0, 400, 100), 1):
                page.keyboard.press("j")
                page.keyboard.press("1" if step % 5 else "x")
                page.evaluate("times.at(-1)")
                page.wait_for_timeout(pause)
            shown, durable = np.transpose(page.evaluate("Promise.all(times)"))
    for what, times in (
        ("Usable after opening", usable),
        ("Suggestions shown after opening", suggested),
        ("A mark shows", shown),
        ("A mark is durable", durable),
    ):
        row(what, *np.percentile(times, [50, 95]).tolist())

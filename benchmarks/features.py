"""Every feature through each interface that has it, at three sizes, on generated input."""

from __future__ import annotations

import contextlib
import json
import secrets
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import httpx
from playwright.sync_api import Page

import gistmark as g
from benchmarks.browsing import Server, chromium
from benchmarks.study_material import TOPIC, write_study
from benchmarks.timing import command, header, row, timed
from gistmark.rouge_score import compute, rouge_scorer

SIZES = (30, 1000, 10_000)
COLUMNS = [f"{size:,}" for size in SIZES]
PROJECT, SCU, DOCUMENTS = "project.gistmark", f"duc/{TOPIC}.scu", f"duc/{TOPIC}"
JUDGED = "outputs.gistmark"
"""A project of many small topics, with a judged sample."""
CONTAINERS = ("jsonl", "jsonl.gz", "csv", "parquet", "arrow")
SCRIPT_FLAGS = "-n 2 -m -z SPL summaries.lst"


def _new() -> str:
    return secrets.token_hex(4)


def _copy() -> str:
    return shutil.copy(PROJECT, f"{_new()}.gistmark")


def _pairs() -> dict[str, list]:
    records = list(map(json.loads, Path("pairs.jsonl").read_text().splitlines()))
    return {
        "predictions": [record["candidate"] for record in records],
        "references": [record["references"] for record in records],
    }


def _one_pair_a_call() -> list[object]:
    scorer = rouge_scorer.RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    candidates, references = _pairs().values()
    return list(map(scorer.score_multi, references, candidates))


# NEW in a command stands for a name not used yet, EMPTY for a new project, and COPY
# for a copy of the project. From Python, making those is part of the time.
FEATURES: dict[str, Callable[[], object]] = {
    f"oracle {SCU} --words 250": lambda: g.oracle(SCU, words=250),
    f"oracle {SCU} --words 250 --cohesive": lambda: g.oracle(SCU, words=250, cohesive=True),
    f"oracle {SCU} --words 250 --predicted": lambda: g.oracle(SCU, words=250, predicted=True),
    "oracle marked.xml --words 250": lambda: g.oracle("marked.xml", words=250),
    "oracle articles.jsonl --objective rouge-1+2 --sentences 3": lambda: g.oracle(
        "articles.jsonl", objective="rouge-1+2", sentences=3
    ),
    "rouge pairs.jsonl": lambda: g.rouge("pairs.jsonl", each=False),
    "pyramid duc": lambda: g.pyramid("duc"),
    f"stats {SCU}": lambda: g.stats(SCU),
    f"label {DOCUMENTS} --peers duc": lambda: g.label(DOCUMENTS, peers="duc"),
    "score marked.xml --extract abstract.txt": lambda: g.score("marked.xml", "abstract.txt"),
    "agree ratings.csv --level ordinal": lambda: g.agree("ratings.csv", "ordinal", details=True),
    f"agree {PROJECT}": lambda: g.agree(PROJECT, details=True),
    "summarize long.txt --words 250": lambda: g.summarize("long.txt", words=250),
    f"summarize {DOCUMENTS} --words 250": lambda: g.summarize(DOCUMENTS, words=250),
    "align long.txt --summary abstract.txt": lambda: g.align("long.txt", Path("abstract.txt")),
    "align articles.jsonl": lambda: g.align("articles.jsonl"),
    "anaphors long.txt": lambda: g.anaphors("long.txt"),
    "train marked.xml --folds 0": lambda: g.train("marked.xml", folds=0),
    "match texts.jsonl": lambda: g.match(Path("texts.jsonl")),
    "evaluate duc": lambda: g.evaluate("duc"),
    "evaluate duc --out NEW.html": lambda: g.evaluate("duc", out=f"{_new()}.html"),
    "init NEW": lambda: g.init(_new()),
    "import EMPTY long.txt": lambda: g.import_files(g.init(_new()), "long.txt"),
    "import EMPTY duc": lambda: g.import_files(g.init(_new()), "duc"),
    f"export {PROJECT} NEW": lambda: g.export(PROJECT, _new()),
    f"export {PROJECT} NEW --format tei": lambda: g.export(PROJECT, _new(), format="tei"),
    f"backup {PROJECT} NEW": lambda: g.backup(PROJECT, _new()),
    f"check {PROJECT}": lambda: g.check(PROJECT),
    f"insights {PROJECT}": lambda: g.insights(PROJECT),
    **{
        f"rouge outputs.{suffix}": partial(g.rouge, Path(f"outputs.{suffix}"), each=False)
        for suffix in CONTAINERS
    },
    "import EMPTY outputs.csv": lambda: g.import_files(g.init(_new()), "outputs.csv"),
    "evaluate outputs.csv --human rating": lambda: g.evaluate("outputs.csv", human="rating"),
    "evaluate outputs.csv --human rating --out NEW.html": lambda: g.evaluate(
        "outputs.csv", human="rating", out=f"{_new()}.html"
    ),
    "summarize articles.jsonl --sentences 3": lambda: g.summarize("articles.jsonl", sentences=3),
    "draft references.jsonl": lambda: g.draft(Path("references.jsonl")),
    "sample outputs.csv --share 0.2": lambda: g.sample("outputs.csv", 0.2),
    f"rouge-1.5.5 {SCRIPT_FLAGS}": lambda: g.rouge_1_5_5(SCRIPT_FLAGS),
    f"export {PROJECT} NEW.jsonl": lambda: g.export(PROJECT, f"{_new()}.jsonl"),
    f"remove COPY --topic {TOPIC} --yes": lambda: g.remove(_copy(), TOPIC),
    f"remove COPY --topic {TOPIC} --document 00000 --yes": lambda: g.remove(
        _copy(), TOPIC, document="00000"
    ),
    f"rename COPY --topic {TOPIC} --summary 1 --to bart --yes": lambda: g.rename(
        _copy(), TOPIC, summary="1", to="bart"
    ),
    f"move COPY --topic long --document long --to {TOPIC} --yes": lambda: g.move(
        _copy(), "long", document="long", to=TOPIC
    ),
    f"merge COPY --topic long --into {TOPIC} --yes": lambda: g.merge(_copy(), "long", into=TOPIC),
    "reclassify COPY --topic long --summary E --to peer --yes": lambda: g.reclassify(
        _copy(), "long", summary="E", to="peer"
    ),
    "replace COPY corrected.txt --topic long --document long --yes": lambda: g.replace(
        _copy(), "long", document="long", file="corrected.txt"
    ),
    "evaluate outputs.csv --human rating --method terms": lambda: g.evaluate(
        "outputs.csv", human="rating", methods="terms"
    ),
    "evaluate outputs.csv --human rating --match": lambda: g.evaluate(
        "outputs.csv", human="rating", match=True
    ),
    "evaluate outputs.csv --human rating --judgements judged.csv": lambda: g.evaluate(
        "outputs.csv", human="rating", judgements="judged.csv"
    ),
    f"evaluate {JUDGED}": lambda: g.evaluate(JUDGED),
    f"summarize {JUDGED} --topic 1 --sentences 3": lambda: g.summarize(
        JUDGED, topic="1", sentences=3
    ),
    f"export {JUDGED} NEW": lambda: g.export(JUDGED, _new()),
    f"export {JUDGED} NEW.parquet": lambda: g.export(JUDGED, f"{_new()}.parquet"),
    f"export {JUDGED} NEW --format table": lambda: g.export(JUDGED, _new(), format="table"),
}
WITHOUT_A_COMMAND = {
    "rouge_score.compute": lambda: compute(**_pairs()),
    "rouge_score, one pair a call": _one_pair_a_call,
}
REQUESTS = {
    "/api/overview": None,
    "/api/documents/1": None,
    "/api/sheets/marks/1?annotator=owner": None,
    "/api/documents/1/suggestions": {},
    "/api/documents/1/anaphors": None,
    "/api/documents/1/similar/5": None,
    "/api/documents/1/preview": {"entries": {}},
    "/api/documents/1/laboratory": {"columns": [{"methods": {"terms": {}}}], "percent": 5},
    "/api/compare/documents/1": None,
    "/api/topics/2/corpus": None,
    "/api/topics/2/corpus/summaries?words=250": None,
    "/api/insights": None,
    "/api/export?format=jsonl": None,
}
PAGES = (
    *("/", "/documents/1", "/laboratory?document=1", "/pyramids/2", "/topics/2/peers", "/peers/6"),
    *("/topics/2/corpus", "/compare", "/compare/documents/1", "/ratings/new", "/team", "/insights"),
)
JUDGING_REQUESTS = {
    "/api/checklists": None,
    "/api/checklists/overview": None,
    "/api/checklists/forecast": None,
    "/api/checklists/questions?answered_too=true": None,
    "/api/checklists/sample": {"share": 0.2},
    "/api/catalogue": None,
    "/api/repairs": {"action": "remove", "topic": "1", "dry_run": True},
    "/api/export?format=table": None,
    "/api/report": None,
}
# FIRST stands for the alias of the first summary to judge.
JUDGING_PAGES = ("/", "/checklists", "/checklists/FIRST", "/pyramids", "/repairs", "/team")


def _command(line: str) -> tuple[float, float]:
    line = line.replace("NEW", _new())
    if "COPY" in line:
        line = line.replace("COPY", _copy())
    return command(*line.replace("EMPTY", str(g.init(_new())) if "EMPTY" in line else "").split())


def _library_and_commands(folders: list[Path]) -> None:
    title = "Each feature by size: from Python in milliseconds, then as a command in seconds"
    header(title, "Command", *COLUMNS, *COLUMNS, "Peak MB")
    for line, call in (FEATURES | WITHOUT_A_COMMAND).items():
        calls, commands = [], []
        for folder in folders:
            with contextlib.chdir(folder):
                if not calls:
                    call()
                calls.append(1000 * timed(call, repeats=3, budget=0.2)[0])
                commands.append(("", "") if line in WITHOUT_A_COMMAND else _command(line))
        row(f"`{line}`", *calls, *(seconds for seconds, _ in commands), commands[-1][1])


def _time_request(client: httpx.Client, path: str, body: object) -> list[float]:
    """Milliseconds of the first, and of the better of two more."""

    def ask() -> None:
        client.request("GET" if body is None else "POST", path, json=body).raise_for_status()

    return [1000 * timed(ask, repeats)[0] for repeats in (1, 2)]


def _time_page(page: Page, url: str) -> float:
    def load() -> None:
        page.goto(url)
        page.wait_for_selector("main[data-ready]")

    return 1000 * timed(load, repeats=1)[0]


def _requests_and_pages(
    projects: list[Path], requests: Mapping[str, object], paths: Sequence[str]
) -> None:
    answers = {path: [] for path in requests}
    pages = {path: [] for path in paths}
    peaks = []
    with chromium() as browser:
        for project in projects:
            with Server(project) as server, server.client() as client:
                for path, body in requests.items():
                    answers[path].append(_time_request(client, path, body))
                first_alias = str(client.get("/api/checklists").json()["start"])
                page = browser.new_page()
                page.goto(server.link)
                for path in paths:
                    url = server.url + path.replace("FIRST", first_alias)
                    pages[path].append(_time_page(page, url))
                page.close()
                peaks.append(server.peak_megabytes())
    name = projects[0].name
    title = f"Requests to {name} by size, milliseconds: the first after a start, then later"
    header(title, "Request", *COLUMNS * 2)
    for path, times in answers.items():
        row(f"`{path}`", *(first for first, _ in times), *(later for _, later in times))
    header(f"Pages of {name} by size, milliseconds until usable", "Page", *COLUMNS)
    for path, times in pages.items():
        row(f"`{path}`", *times)
    row("The server's peak MB after all of these", *peaks)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folders = [Path(name, str(size)) for size in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            write_study(folder, size)
        _library_and_commands(folders)
        _requests_and_pages([folder / PROJECT for folder in folders], REQUESTS, PAGES)
        judged = [folder / JUDGED for folder in folders]
        _requests_and_pages(judged, JUDGING_REQUESTS, JUDGING_PAGES)

"""Input past a stated limit is refused by name, under a cap on memory and CPU time."""

import gzip

import pyarrow
import pytest
from pyarrow import parquet

from tests.capped import capped
from tests.fuzz_annotations import KINDS, fuzz
from tests.samples import pyr_text, save, scu_text

SCU = scu_text(("One.", {1: 2}))
BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def with_pattern(pattern, more=""):
    start = f"<startDocumentRegEx>{pattern}</startDocumentRegEx><text><line>{more}</line>"
    return pyr_text({1: "ab"}).replace("<text>", start)


def packed(head, repeated, megabytes):
    return gzip.compress(head) + gzip.compress(repeated * (2**20 // len(repeated))) * megabytes


def cell(text):
    return f'candidate,references\na,"{text}"\n'


REFUSED = {
    "backtracking.pyr": ("pyramid", lambda: with_pattern(r"([\s\S]|[\s\S]{2})+\1\d{4}"), "1 s"),
    "unrolled.pyr": ("pyramid", lambda: with_pattern("(a{99999}){99999}"), "too large"),
    "zeros.pyr": ("pyramid", lambda: with_pattern(f"a{{{'0' * 20}999999999}}"), "too large"),
    "spaced.pyr": ("pyramid", lambda: with_pattern("(?x)a{9 99#\n999 999}"), "too large"),
    "headers.pyr": ("pyramid", lambda: with_pattern("x", "x" * 10**6), "limit of 1,000"),
    "entities.scu": (
        "stats",
        lambda: f'<!DOCTYPE c [<!ENTITY e0 "ha">{BOMB}]>' + SCU.replace("One", "&e10;"),
        "entities expand",
    ),
    "nested.scu": ("stats", lambda: "<collection>" * 10**5, "limit of 256"),
    "elements.scu": ("stats", lambda: "<collection>" + "<a/>" * 10**7, "1,000,000 elements"),
    "line.jsonl.gz": ("rouge", lambda: packed(b'{"candidate": "', b"a", 4000), "limit of"),
    "blank.csv.gz": ("rouge", lambda: packed(b"", b" " * 1023 + b"\n", 4000), "empty"),
    "blank.jsonl.gz": ("rouge", lambda: packed(b"", b" " * 2**16 + b"\n", 4000), "500 times"),
    "list.json.gz": ("rouge", lambda: packed(b"[", b"{},", 4000), "500 times"),
    "values.json": ("rouge", lambda: "[" + "{}," * 10**7 + "{}]", "10,000,000 values"),
    "values.jsonl": ("rouge", lambda: '{"a": [' + "[]," * 10**7 + "[]]}", "10,000,000 values"),
    "nested.json": ("rouge", lambda: "[" * 10**6, "nested too deeply"),
    "cell.csv": ("rouge", lambda: cell("[" + "'a' " * 10**6 + "]"), "200,000 values"),
    "wide.csv": ("rouge", lambda: "a," * 10**7, "limit of 1,000,000"),
    "twice.csv": (
        "rouge",
        lambda: "candidate,reference," + ",".join(f"c{n}" for n in (*range(10**5), 7)),
        "two columns are named c7",
    ),
    "gaps.jsonl": (
        "agree",
        lambda: "".join(f'{{"a{n}": 1}}\n' for n in range(10**5)),
        "leave out more cells",
    ),
    "gaps.csv": (
        "agree",
        lambda: "item," + ",".join(f"a{n}" for n in range(10**5)) + "\n1,2" * 10**5,
        "leave out more cells",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_past_a_limit_is_refused(tmp_path, name):
    command, content, cause = REFUSED[name]
    message = capped(command, save(tmp_path, name, content())).refusal
    assert name in message
    assert cause in message


@pytest.mark.parametrize(("rows", "each", "cause"), [(4000, 1, "500 times"), (1, 4000, "256 MB")])
def test_a_parquet_file_that_repeats_one_huge_text_is_refused(tmp_path, rows, each, cause):
    texts = pyarrow.DictionaryArray.from_arrays([0] * rows * each, [" " * 20_000_000])
    lists = pyarrow.ListArray.from_arrays(range(0, rows * each + 1, each), texts)
    table = pyarrow.table({"candidate": ["a"] * rows, "reference": ["a"] * rows, "more": lists})
    path = tmp_path / "a.parquet"
    parquet.write_table(
        table,
        path,
        compression="zstd",
        store_schema=False,
        write_statistics=False,
        dictionary_pagesize_limit=2**30,
    )
    assert cause in capped("rouge", path, "--jobs", 1).refusal


def test_a_cue_cannot_backtrack(tmp_path):
    file = save(tmp_path, "a.txt", "Go " + "a " * 2000 + "home.")
    options = ("summarize", file, "--method", "cues", "--sentences", 1, "--set")
    assert "home" in capped(*options, "cues.phrases=" + "a* ... " * 70 + "b").out
    assert "longer than 500" in capped(*options, "cues.phrases=" + "a ... " * 99 + "b").refusal


def test_a_long_run_of_digits_is_one_category(tmp_path):
    file = save(tmp_path, "a.csv", f"item,a,b\n1,{'1' * 10**6}x,y\n2,y,y\n3,z,z\n")
    assert capped("agree", file).code == 0


@pytest.mark.parametrize("kind", KINDS)
def test_mutated_files_give_a_result_or_a_refusal(tmp_path, kind):
    outcomes, failures = fuzz(kind, 200, tmp_path)
    assert not failures
    assert min(outcomes["read"], outcomes["refused"]) >= 10

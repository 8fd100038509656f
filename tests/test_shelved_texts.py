"""`evaluate` and `sample` keep a corpus's texts on the disk, and give what they would in memory."""

import copy
import errno
import gc
import json
import pickle
import random
import tempfile
import threading
import tracemalloc
from functools import partial

import pytest

import gistmark
from gistmark.measure import batches, shelf

WORDS = "river bank storm flood town bridge mayor school road night rain água".split()  # noqa: SIM905


def text(rng, sentences):
    return " ".join(" ".join(rng.choices(WORDS, k=8)).capitalize() + "." for _ in range(sentences))


def records(topics=6, sentences=2):
    """In order of system, so that each topic is met again after it was shelved."""
    rng = random.Random(0)
    shared = [
        {
            "id": topic,
            "document": text(rng, 3 * sentences),
            "references": [text(rng, sentences), text(rng, sentences)],
            "scus": [text(rng, 1), text(rng, 1)],
        }
        for topic in range(topics)
    ]
    return [
        {
            **topic,
            "system": system,
            "candidate": text(rng, sentences),
            "prompt": text(rng, sentences),
            "labels": [rng.randrange(2), rng.randrange(2)],
            "fluency": rng.random(),
        }
        for system in "abc"
        for topic in shared
    ]


def shelve_everything(monkeypatch):
    monkeypatch.setattr(shelf, "_SMALLEST_SHELVED", 0)
    monkeypatch.setattr(shelf, "_BYTES_IN_MEMORY", 1)


def evaluated(source, **options):
    (evaluation,) = gistmark.evaluate(source, human="fluency", resamples=20, jobs=1, **options)
    return evaluation


def test_results_are_those_of_texts_in_memory(tmp_path, monkeypatch):
    def results(name):
        report = tmp_path / name
        evaluation = evaluated(records(), methods="lead", out=report)
        pairs = gistmark.sample(records(), 0.5, jobs=1).pairs
        return list(evaluation.records(each=True)), report.read_bytes(), pairs

    monkeypatch.setattr(shelf, "_SMALLEST_SHELVED", 10**9)
    expected = results("in-memory.html")
    shelve_everything(monkeypatch)
    monkeypatch.setattr(batches, "_CHARACTERS_IN_A_BATCH", 1)
    assert results("shelved.html") == expected


def test_a_shelved_topic_is_still_checked_against_later_records(monkeypatch):
    shelve_everything(monkeypatch)
    outputs = records()
    outputs[-1]["document"] = "This is quite another article."
    with pytest.raises(gistmark.InputError, match="record 18: id 5 has another source"):
        evaluated(outputs)


def test_a_copy_of_a_result_takes_its_texts_along(monkeypatch):
    shelve_everything(monkeypatch)
    evaluation = evaluated(records())
    expected = list(evaluation.records(each=True))
    copies = [pickle.loads(pickle.dumps(evaluation)), copy.deepcopy(evaluation)]
    del evaluation
    gc.collect()
    assert [list(copied.records(each=True)) for copied in copies] == [expected] * 2


def test_a_column_that_cannot_be_pickled_stays_in_memory():
    outputs = [{**record, "handle": threading.Lock()} for record in records()]
    assert evaluated(outputs).scores == evaluated(records()).scores


def test_a_full_disk_is_explained(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "write", refuse)
    with pytest.raises(gistmark.InputError, match=r"No space left on device.*TMPDIR"):
        evaluated(records())


@pytest.mark.parametrize(
    "call", [partial(evaluated, sentences=1), partial(gistmark.sample, share=1, jobs=1)]
)
def test_a_result_is_no_larger_for_longer_texts(call, tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "_BYTES_IN_MEMORY", 1)

    def bytes_held(sentences):
        path = tmp_path / f"{sentences}.jsonl"
        path.write_text("\n".join(map(json.dumps, records(3, sentences))))
        tracemalloc.start()
        result = call(path)
        gc.collect()
        with_result, _ = tracemalloc.get_traced_memory()
        del result
        gc.collect()
        without_result, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return with_result - without_result

    assert bytes_held(5) * 1.2 > bytes_held(20)

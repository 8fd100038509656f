"""Files in any encoding give the text that was saved."""

import gzip
import io
import json
import random
import sys
from pathlib import Path

import pytest

import gistmark
from gistmark import InputError, InputWarning
from gistmark.formats import lines
from gistmark.formats.call import OneCall
from gistmark.formats.decoding import decode, decode_blocks, decode_head

CASES = Path(__file__).parent / "cases" / "encodings"
ENGLISH = "The committee met on Monday and agreed that the ferry would run again in the spring.\n"
SAMPLES = [
    ("Le comité a déjà approuvé le budget de l’été.", "cp1252"),
    ("Die Fähre fährt wieder über den Fluß.", "cp1252"),
    ("Die Fähre fährt wieder über den Fluß.", "mac_roman"),
    ("Vláda schválila nový rozpočet na příští rok.", "cp1250"),
    ("Паром снова ходит с понедельника.", "cp1251"),
    ("Паром снова ходит с понедельника.", "koi8-r"),
    ("Η κυβέρνηση ενέκρινε τον προϋπολογισμό.", "cp1253"),
    ("港口渡轮于周一恢复运营。票价与去年相同。", "gbk"),
    ("政府批准了新的預算。", "big5"),
    ("フェリーは月曜日に運航を再開した。", "shift_jis"),
    ("フェリーは月曜日に運航を再開した。", "iso2022_jp"),
    ("정부는 새 예산을 승인했다.", "cp949"),
    *(("The café opened.", wide) for wide in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
]


def in_blocks(data, size):
    return "".join(decode_blocks(data[start : start + size] for start in range(0, len(data), size)))


@pytest.mark.parametrize(("text", "encoding"), SAMPLES)
@pytest.mark.parametrize("times", [1, 3000])
def test_text_is_read_as_it_was_saved(text, encoding, times):
    text = f"{text}\n" * times
    with pytest.warns(InputWarning, match="a.txt is not UTF-8"):
        assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("word", ["café", "£5", "naïve", "Tromsø", "voilà", "½", "it’s", "a\xa0b"])
@pytest.mark.parametrize("lines_around", [0, 5000])
def test_one_western_byte_in_english(word, lines_around):
    text = f"{ENGLISH * lines_around}He said {word} to them.\n{ENGLISH * lines_around}"
    assert decode(text.encode("cp1252")) == text


def test_several_western_words_in_english():
    rng = random.Random(0)
    words = ["café", "£5", "naïve", "Tromsø", "½", "it’s", "Müller", "São", "Niño", "30°", "€9"]
    for _ in range(50):
        text = "".join(f"{word} {ENGLISH}" for word in rng.sample(words, 4))
        assert decode(text.encode("cp1252")) == text


@pytest.mark.filterwarnings("error")
def test_utf8_is_utf8_however_it_is_cut_and_whatever_is_named_for_other_files():
    rng = random.Random(0)
    for _ in range(300):
        text = "".join(rng.choices("ab \né£Ãя渡😀\ufffd", k=rng.randrange(30)))
        data = text.encode(rng.choice(["utf-8", "utf-8-sig"]))
        with OneCall(rng.choice([None, "cp1252", "gbk"])):
            assert in_blocks(data, rng.randrange(1, 9)) == text


@pytest.mark.parametrize("size", [100, 10_000])
@pytest.mark.parametrize("parts", [("é’".encode(), b"caf\xe9"), (b"caf\xe9", "é’".encode())])
def test_a_stray_byte_never_garbles_the_utf8_around_it(parts, size):
    with pytest.raises(InputError, match=r"line \d+: .*UTF-8.*correct"):
        in_blocks(f"\n{ENGLISH * 9}".encode().join(parts) + b".\n", size)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_late_byte_in_a_pipe(pack, run, monkeypatch):
    record = {"id": "plain", "candidate": "ferry " * 2000, "references": ["ferry"]}
    records = [record] * 100 + [record | {"id": "Tromsø"}]
    data = "\n".join(json.dumps(record, ensure_ascii=False) for record in records).encode("latin-1")
    assert data.index(b"\xf8") > lines.BLOCK
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(data))))
    done = run("rouge", "-", "--each", "--json", "--measures", "rouge-1", "--jobs", 1)
    assert done.records[-1]["id"] == "Tromsø"
    assert done.err.count("is not UTF-8") == 1


def test_peeking_at_a_pipe_takes_nothing_from_it(monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 4)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"one\ntwo\n"))))
    piped = lines.Lines("-")
    assert piped.peek() == piped.peek() == b"one\n"
    assert piped.read_bytes() == b"one\ntwo\n"


def test_a_declared_encoding_settles_what_the_bytes_cannot():
    for head in ('<?xml version="1.0" encoding="ISO-8859-2"?>', '<meta charset="iso-8859-2">'):
        text = f"{head}<p>{ENGLISH * 100}Wałesa</p>"
        assert decode(text.encode("iso8859-2")) == text


def test_encoding_overrides_the_guess_in_python_and_on_the_command_line(run, tmp_path):
    (file := tmp_path / "a.txt").write_bytes("He met Wałesa.".encode("cp1250"))
    assert gistmark.anaphors(file, encoding="cp1250")[0].document.text == "He met Wałesa."
    done = run("summarize", file, "--sentences", 1, "--json", "--encoding", "cp1250")
    assert done.records[0]["text"] == "He met Wałesa."
    assert "UTF-8" not in done.err
    assert "a.txt, line 1: this is not ascii" in run("anaphors", file, "--encoding=ascii").refusal
    for name in ("klingon", "base64", ""):
        assert "--encoding takes a name" in run("anaphors", file, "--encoding", name).refusal


def test_a_folder_of_such_files_gets_few_notices(run, tmp_path):
    for number in range(20):
        (tmp_path / f"{number}.txt").write_bytes(b"The caf\xe9 opened on day %d." % number)
    notices = run("anaphors", tmp_path).err.splitlines()
    assert len(notices) == 4
    assert notices[0].endswith("was read as cp1252; --encoding names another")
    assert "17 more" in notices[-1]


def test_binary_data_is_not_text():
    assert decode_head(bytes(range(256))) is None
    assert decode_head("<pyramid>".encode("utf-16")) == "<pyramid>"
    with pytest.raises(InputError, match="line 2: there is a zero byte"):
        decode(f"{ENGLISH}\0\0\0\0{ENGLISH}".encode(), "a.txt")


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("paper.xml", "The café on the pier opens at nine each day."),
        ("commented-meta.html", "The café opened."),
        ("stale-charset.html", "港口渡轮于周一恢复运营。"),
    ],
)
def test_documents_that_were_refused(name, sentence, run):
    done = run("summarize", CASES / name, "--method", "lead", "--sentences", 99, "--json")
    assert sentence in [record["text"] for record in done.records]


def test_system_outputs_in_gbk(run):
    files = CASES / "out.candidate", CASES / "out.gold"
    for named in ([], ["--encoding", "gbk"]):
        assert run("rouge", *files, "--json", *named).records[0]["rouge-1"]["recall"] == 1

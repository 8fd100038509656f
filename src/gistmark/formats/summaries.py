"""Summaries in files of their own: DUC's folders, ROUGE-1.5.5's formats, and parallel files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from gistmark.errors import InputError, blame
from gistmark.formats.conllu import Sentence, read_conllu
from gistmark.formats.files import files_under, read_bytes, read_text
from gistmark.formats.lines import Lines, kind_of
from gistmark.formats.records import ModelRow, Row
from gistmark.gold.topic import topic_key
from gistmark.measure.rouge.elements import basic_elements
from gistmark.text.parsed import Element, ParsedText

_DUC_NAME = re.compile(r"([^.]+)\.([MP]\.\d+)\.[^.]+\.(.+?)(?:\.(?:txt|html|spl|conllu|be))?", re.I)
_MARKED_LINE = {
    "SEE": re.compile(r'<a (?:size="\d+" )?name="\d+">\[\d+\]</a>\s+<a href="#\d+" id=\d+>([^<]+)'),
    "ISI": re.compile(r'<S SNTNO="[0-9a-z,]+">([^<]+)</S>'),
}
_SENTENCE_TAG = re.compile(r"</?t>|</?s>|<n>|<q>", re.IGNORECASE)


class SummaryName(NamedTuple):
    topic: str
    task: str
    author: str


def summary_name(path: Path) -> SummaryName | None:
    """Read a name such as `D0601.M.250.A.23`."""
    found = _DUC_NAME.fullmatch(path.name)
    return SummaryName(found[1], found[2].upper(), found[3]) if found else None


def read_summary(path: Path, layout: str | None = None) -> list[str]:
    """The sentences. The layout is SPL (a sentence a line), SEE, ISI or SIMPLE (elements)."""
    if kind_of(path) == ".conllu":
        return _parsed([each for _, own in read_conllu(path) for each in own])
    lines = [line for line in re.split(r"\r\n?|\n", read_text(path)) if line.strip()]
    for name, pattern in _MARKED_LINE.items():
        found = [match[1] for match in map(pattern.match, lines) if match]
        if layout == name and not found and any(re.sub(r"<title>.*|<[^>]*>", "", x) for x in lines):
            raise InputError(f"no line is in the {name} format that the configuration names", path)
        if layout == name or (found and layout in (None, "SIMPLE or any")):
            return found
    if layout == "SIMPLE" or (layout == "SIMPLE or any" and all(x.count("|") == 2 for x in lines)):
        elements = list(_elements(lines, path))
        return ParsedText([f"{each.modifier} {each.head}" for each in elements], elements)
    return lines


def _elements(lines: list[str], path: Path) -> Iterator[Element]:
    for number, line in enumerate(lines, 1):
        if line.count("|") != 2:
            raise InputError("expected head|modifier|relation", path, f"element {number}")
        if (element := Element(*line.split("|"))).modifier.lower() != "nil":
            yield element


def _parsed(sentences: list[Sentence]) -> list[str]:
    texts = [sentence.text for sentence in sentences]
    if not all(sentence.parsed for sentence in sentences):
        return texts
    return ParsedText(texts, (each for one in sentences for each in basic_elements(one.words)))


def _pairs(
    topic: str, peers: Iterable[tuple[str, Path]], models: dict[str, Path], layout: str | None
) -> Iterator[Row]:
    texts = {author: read_summary(path, layout) for author, path in models.items()}
    for author, path in peers:
        try:
            if not texts:
                raise InputError(f"there is no model summary for {topic}", path)
            summary, references = read_summary(path, layout), list(texts.values())
            yield {"id": topic, "system": author, "candidate": summary, "references": references}
        except InputError as error:
            yield error


def folder_rows(folders: Sequence[Path], elements: bool) -> Iterator[Row]:
    """Pair peers with their topic's models. A peer that is also a model gets only the others."""
    peers, models = folders if len(folders) == 2 else _two_folders(folders[0], elements)
    layout = "SIMPLE or any" if elements else None
    peer_files, model_files = _by_topic(peers), _by_topic(models)
    for key, own in peer_files.items():
        if len(dict(own)) < len(own):
            raise InputError(f"two peer summaries of {key[0]} have the same author", peers)
        known = {name if key[1] else str(path): path for name, path in model_files.get(key, ())}
        if len(known) < len(model_files.get(key, ())):
            raise InputError(f"two model summaries of {key[0]} have the same author", models)
        systems = [(author, path) for author, path in own if author not in known]
        yield from _pairs(key[0], systems, known, layout)
        for author, path in own:
            if (author, path) not in systems:
                others = {name: model for name, model in known.items() if name != author}
                for row in _pairs(key[0], [(author, path)], others, layout):
                    yield ModelRow(row) if isinstance(row, dict) else row


def _two_folders(parent: Path, elements: bool) -> list[Path]:
    inside = [path for path in sorted(parent.rglob("*")) if path.is_dir()]
    for prefix in ("be", "") if elements else ("",):
        found = [[p for p in inside if p.name.lower() == prefix + n] for n in ("peers", "models")]
        if all(len(each) == 1 for each in found):
            return [each[0] for each in found]
    raise InputError("expected one folder `peers` and one `models` here; or name the two", parent)


def _by_topic(folder: Path) -> dict[tuple[str, str], list[tuple[str, Path]]]:
    """Files named as DUC names them or, if there are none, by the number in any name."""
    files, topics = files_under(folder), defaultdict(list)
    for path in files:
        if name := summary_name(path):
            topics[topic_key(name.topic).upper(), name.task].append((name.author, path))
    for path in () if topics else files:
        topic = "-".join(re.findall(r"\d+", path.stem)) or path.stem
        topics[topic, ""].append((path.resolve().parent.name, path))
    if not topics:
        raise InputError("this folder holds no summary", folder)
    return topics


def configured_rows(path: Path) -> Iterator[Row]:
    """The pairs that a ROUGE-1.5.5 configuration file lists."""
    from gistmark.formats import xml

    with blame(path):
        root = xml.parse(read_bytes(path))
        evaluations = [each for each in root.iter() if xml.name_of(each) == "eval"]
        if not evaluations:
            raise xml.fault(root, "this is no ROUGE configuration, since it has no <EVAL>")
        for evaluation in evaluations:
            inside = {xml.name_of(each): each for each in evaluation}
            for name in {"peers", "models", "input-format"} - set(inside):
                raise xml.fault(evaluation, f"<EVAL> has no <{name.upper()}>")
            layout = xml.required(inside["input-format"], "type").upper()
            if layout not in ("SPL", "SIMPLE", *_MARKED_LINE):
                raise xml.fault(evaluation, f"{layout} is not SPL, SEE, ISI or SIMPLE")
            sides = []
            for side in ("peer", "model"):
                top = inside[f"{side}-root"].text if f"{side}-root" in inside else ""
                # The script starts from the current folder; a moved file works from its own.
                folder = Path((top or "").strip())
                folder = folder if top and folder.is_dir() else path.parent / folder
                files = inside[f"{side}s"]
                sides.append(
                    [(xml.required(f, "id"), folder / (f.text or "").strip()) for f in files]
                )
            models = {str(place): file for place, (_, file) in enumerate(sides[1])}
            yield from _pairs(xml.required(evaluation, "id"), sides[0], models, layout)


def parallel_rows(files: Sequence[Lines]) -> Iterator[Row]:
    """Candidates in the first file and a reference in each other: a line, or a CoNLL-U document."""
    for number, texts in enumerate(zip_longest(*map(_texts, files)), 1):
        if None in texts and any(texts):
            short, long = files[texts.index(None)], files[[bool(t) for t in texts].index(True)]
            cause = f"it ends after {number - 1} summaries, and {long.path} goes on"
            raise InputError(cause, short.path)
        if None not in texts:
            yield {"candidate": texts[0], "references": [t for t in texts[1:] if t] or texts[1]}


def _texts(file: Lines) -> Iterator[Any]:
    if kind_of(file.path) == ".conllu":
        return (_parsed(sentences) for _, sentences in read_conllu(file.path))
    return map(_tagged_sentences, file)


def _tagged_sentences(line: str) -> str | list[str]:
    pieces = _SENTENCE_TAG.split(line)
    return line if len(pieces) == 1 else [piece.strip() for piece in pieces if piece.strip()]

"""Reads any file of documents, as whatever its content and name show it to be."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from gistmark.errors import blame
from gistmark.formats.columns import Columns
from gistmark.formats.documents.building import NotADocument, lone_topic
from gistmark.formats.documents.plain import article_lines, text_document
from gistmark.formats.files import PathLike, decode, read_bytes, read_text
from gistmark.formats.lines import CORPUS_SUFFIXES, kind_of
from gistmark.gold.topic import Topic

__all__ = ["NotADocument", "document_format", "read_documents", "text_document"]

_BY_SUFFIX = {
    suffix: name
    for name, suffixes in {
        "text": ".txt .text",
        "markdown": ".md .markdown .mdown .mkd",
        "html": ".html .htm .xhtml",
        "xml": ".xml .tei .nxml .jats",
        "sgml": ".sgml .sgm",
        "conllu": ".conllu .conll",
        "docx": ".docx .docm",
        "pdf": ".pdf",
        "scu": ".scu",
    }.items()
    for suffix in suffixes.split()
}
_HEAD = 8192
_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->)*+"
_ROOT = re.compile(rf"{_PROLOG}<(?:!DOCTYPE\s+)?([\w:.-]+)(?=[\s>/\[])", re.DOTALL | re.IGNORECASE)
_SGML = re.compile(r"<DOC>\s*<DOCNO>|(?-i:<DOC\s+id=)", re.IGNORECASE)
_CONLLU = re.compile(r"(?:\s*#.*\n)*+\s*1(?:-\d+)?(?:\t[^\t\n]+){9}")
_NOT_DOCUMENTS = {
    "pyramid": "this is a pyramid, not a document",
    "peerannotation": "this is an annotated peer, not a document",
    "topic": "this is a file of topics, not a document",
}


def read_documents(path: PathLike, columns: Columns | None = None) -> Iterator[Topic]:
    """A Topic for each document, with the references and markings that came with it.

    Records of a corpus that name one topic all take its name. A `.scu` file is a single Topic.
    """
    path = Path(path)
    with blame(path):
        kind = document_format(path)
        if kind == "corpus":
            from gistmark.formats.documents.corpus import read_corpus

            yield from read_corpus(path, columns)
        elif kind == "conllu":
            from gistmark.formats.documents.treebank import read_treebank

            yield from read_treebank(path)
        elif kind == "sgml":
            from gistmark.formats.documents.sgml import read_sgml

            yield from read_sgml(path)
        else:
            for topic in _read_text(path) if kind == "text" else [_read_one(path, kind)]:
                if not any(document.blocks or document.sentences for document in topic.documents):
                    raise NotADocument("the file holds no text")
                yield topic


def _read_text(path: Path) -> Iterator[Topic]:
    name = path.stem if path.suffix.lower() in _BY_SUFFIX else path.name
    text = read_text(path)
    articles = {f"{name}-{number}": line for number, line in enumerate(article_lines(text), 1)}
    for each in (articles or {name: text}).items():
        yield lone_topic(text_document(*each), path)


def _read_one(path: Path, kind: str) -> Topic:
    if kind == "scu":
        from gistmark.formats.recognise import read

        if isinstance(topic := read(path), Topic):
            return topic
        raise NotADocument("this is a pyramid or an annotated peer, not a document")
    data = read_bytes(path)
    match kind:
        case "xml":
            from gistmark.formats.documents.xml_reading import read_xml

            return read_xml(path, data)
        case "html":
            from gistmark.formats.documents.html import read_html

            return read_html(path, data)
        case "docx":
            from gistmark.formats.documents.docx import docx_document

            return lone_topic(docx_document(path.stem, data), path)
        case "pdf":
            from gistmark.formats.documents.pdf import pdf_document

            return lone_topic(pdf_document(path.stem, data), path)
        case _:
            from gistmark.formats.documents.markdown import markdown_document

            return lone_topic(markdown_document(path.stem, decode(data)), path)


def document_format(path: Path) -> str:
    """The name of a file's format, from its name and first bytes, or else NotADocument."""
    if kind_of(path) in CORPUS_SUFFIXES:
        return "corpus"
    suffix = path.suffix.lower()
    named = _BY_SUFFIX.get(suffix)
    with blame(path):
        if not path.is_file() and path.exists():
            raise NotADocument("this is not an ordinary file")
        with path.open("rb") as file:
            start = file.read(_HEAD)
        if not start or path.name.startswith("~$"):
            raise NotADocument("this is a lock file of Word" if start else "the file is empty")
        if start.startswith(b"%PDF-"):
            return "pdf"
        if named in ("pdf", "docx"):
            return named
        # Only the ASCII of the start is looked at, which is the same in every encoding.
        head = start.replace(b"\0", b"").decode("ascii", "ignore")
        if found := _by_content(head, named):
            return "xml" if (found, named) == ("sgml", "xml") and _has_marks(path) else found
        if named:
            return named
        if suffix in (".doc", ".rtf", ".odt", ".pages"):
            raise NotADocument(f"{suffix} files cannot be read; save this one as .docx")
        # The end of a name such as APW19990412.0007 is no suffix.
        if suffix and not suffix[1:].isdigit():
            raise NotADocument(f"{suffix} is not a known kind of document; plain text needs .txt")
        if start.startswith(b"#!"):
            raise NotADocument("this is a script, not a document")
        if b"\0" in start and not start.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise NotADocument("this is a binary file, not a document")
    return "xml" if head.lstrip().startswith("<?xml") else "text"


def _has_marks(path: Path) -> bool:
    source = read_bytes(path).replace(b"\0", b"").lower()
    return b"<important" in source or b"<gistmark:export" in source


def _by_content(head: str, named: str | None) -> str | None:
    found = _ROOT.match(head)
    if not found:
        if named in (None, "text") and _SGML.search(head):
            return "sgml"
        return "conllu" if _CONLLU.match(head) else None
    root = found[1].lower()
    if root in _NOT_DOCUMENTS and (root != "topic" or "<num>" in head.lower()):
        raise NotADocument(_NOT_DOCUMENTS[root])
    if _SGML.search(head) and (root == "doc" or named not in ("markdown", "html")):
        return "sgml"
    if root == "collection" and re.search(r"<document\s+name\b[^>]*>\s*<line\b", head):
        return "scu"
    if named in ("markdown", "html"):
        return None
    if root == "html":
        return "html"
    declared = head.lstrip().startswith("<?xml")
    return "xml" if root in ("tei", "teicorpus") or (declared and named == "text") else None

import csv
import io
import json
import random
import textwrap
import zipfile
from dataclasses import replace

import docx
import pyarrow
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pyarrow import parquet
from reportlab import platypus
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas

from gistmark.errors import InputError
from gistmark.formats.documents.building import build_document
from gistmark.formats.documents.limits import LONGEST_TEXT
from gistmark.formats.documents.plain_data import (
    checked_document,
    document_from_data,
    document_to_data,
)
from gistmark.formats.documents.reading import NotADocument, read_documents, text_document
from gistmark.formats.documents.training import training_records
from gistmark.formats.documents.treebank import read_annotated
from gistmark.gold.marks import Mark, Marking
from gistmark.gold.topic import Summary, Topic
from gistmark.text.document import Block, Link, Span, TaggedWord
from gistmark.text.sentences import sentence_spans, split_sentences

PARAGRAPHS = [
    [
        "The island ferry sailed again on Monday, five weeks after a storm damaged its ramp.",
        "Mr. Hale, who runs the harbour, said that the repairs had cost more than planned.",
    ],
    [
        "Passengers queued from dawn 🌅 outside the cafe\u0301, where a sign read שלום עולם.",
        "Most had been using a fishing boat that took twice as long.",
        "Nobody missed it.",
    ],
    ["The council will meet in the spring to decide whether a second ramp should be built."],
]
SENTENCES = [sentence for paragraph in PARAGRAPHS for sentence in paragraph]
JOINED = [" ".join(paragraph) for paragraph in PARAGRAPHS]


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        topics = list(read_documents(path))
        for topic in topics:
            for document in topic.documents:
                assert checked_document(document_to_data(document)) == document
        return topics

    return read


@pytest.fixture
def one(read):
    def one(name, content):
        (topic,) = read(name, content)
        return topic.documents[0]

    return one


def words(document, span):
    return " ".join(span.of(document.text).split())


def outline(document):
    return [(*block[1:], words(document, block.span)) for block in document.blocks]


def blocks(document):
    return [words(document, block.span) for block in document.blocks]


def sentences(document):
    return [words(document, span) for span in document.sentences]


def styles(document):
    return [(each.style, words(document, each.span)) for each in document.markup if each.style]


LAYOUTS = {
    "blank lines": "\n\n".join(JOINED),
    "wrapped": "\n\n".join(textwrap.fill(each, 60) for each in JOINED),
    "narrow": "\n\n".join(textwrap.fill(each, 32) for each in JOINED),
    "indented": "\n".join(textwrap.fill(each, 60, initial_indent="   ") for each in JOINED),
    "wrapped with no gaps": "\n".join(textwrap.fill(each, 70) for each in JOINED),
    "a paragraph a line": "\n".join(JOINED),
    "a sentence a line": "\n\n".join("\n".join(each) for each in PARAGRAPHS),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")]
)
def test_plain_text_stands_as_it_is_in_any_layout(one, layout, newline, encoding):
    text = f"Ferry returns\n\n{LAYOUTS[layout]}\n".replace("\n", newline)
    document = one("ferry.txt", text.encode(encoding))
    assert (document.name, document.text, document.title) == ("ferry", text, "Ferry returns")
    assert blocks(document)[1:] == JOINED
    assert sentences(document)[1:] == SENTENCES
    last = document.sentences[4]
    assert last.start == text.index("Most")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_first_line_of_prose_is_no_title(layout):
    assert sentences(text_document("a", LAYOUTS[layout])) == SENTENCES


def test_plain_headings_and_lists():
    text = (
        "Report\n======\n\n2.1 Costs\n\nWe need:\n- rope, which must be\n  long\n    * thick\n"
        "- nails\n\n1. Measure it.\n2. Cut it.\n\n* * *\n\nThat is all."
    )
    document = text_document("a", text)
    assert outline(document) == [
        ("title", 0, 0, "Report"),
        ("heading", 2, 0, "2.1 Costs"),
        ("paragraph", 0, 0, "We need:"),
        ("item", 1, 0, "rope, which must be long"),
        ("item", 2, 0, "thick"),
        ("item", 1, 0, "nails"),
        ("item", 1, 1, "Measure it."),
        ("item", 1, 2, "Cut it."),
        ("paragraph", 0, 0, "That is all."),
    ]
    tree = " ".join(f"{each.tag}:{each.parent}" for each in document.markup)
    assert tree == "h1:-1 h2:-1 p:-1 ul:-1 li:3 ul:4 li:5 li:3 ol:-1 li:8 li:8 p:-1"


def test_a_figure_or_dash_that_wrapping_put_first_starts_no_list():
    text = (
        "The number of people who were taken to the hospital rose to\n"
        "12. Doctors said that none of them had been badly hurt at all\n- which surprised many."
    )
    assert [block.kind for block in text_document("a", text).blocks] == ["paragraph"]


def test_news_sentences():
    expected = ["It shut at 5 p.m. Monday.", "(It was hot.)", "Atty. Gen. Roe left at 6 p.m. EST."]
    assert split_sentences(" ".join(expected)) == expected


def test_building_cuts_given_sentences_to_blocks_and_finds_the_rest():
    text = " In short. \nOne two\nthree. Four. Five.\nx = 1"
    given = [Block(Span(0, 12), "abstract"), Block(Span(12, 20)), Block(Span(20, 26))]
    given += [Block(Span(26, 27)), Block(Span(27, 38)), Block(Span(38, 44), "code")]
    document = build_document("a", text, given, sentences=[Span(12, 26)], language="en-GB")
    assert document.sentence_texts == ["One two", "three.", "Four.", "Five."]
    assert (len(document.blocks), document.abstract, document.language) == (5, "In short.", "en")
    with pytest.raises(InputError, match="limit of 20,000,000"):
        text_document("a", "a" * (LONGEST_TEXT + 1))


def test_markdown(one):
    document = one(
        "a.md",
        "---\r\nlang: de\r\n---\r\n# Top\r\n\r\nA *b **c***\r\n[d](http://e) `f` &amp; "
        "H<sub>2</sub>.\n\n## Next\n\n3. x\n   - y\n4. z\n\n> Said.\n\n"
        "```\nv. W\n```\n\n|a|b|\n|-|-|\n|1|2|\n",
    )
    assert outline(document) == [
        ("title", 0, 0, "Top"),
        ("paragraph", 0, 0, "A b c d f & H2."),
        ("heading", 2, 0, "Next"),
        ("item", 1, 3, "x"),
        ("item", 2, 0, "y"),
        ("item", 1, 4, "z"),
        ("quote", 0, 0, "Said."),
        ("code", 0, 0, "v. W"),
        ("table", 0, 0, "a b 1 2"),
    ]
    assert styles(document) == [
        ("italic", "b c"), ("bold", "c"), ("link", "d"), ("code", "f"), ("sub", "2"),
    ]  # fmt: skip
    assert (document.language, sentences(document)[-1]) == ("de", "Said.")


SGML = """<DOC>
<DOCNO> ABC19990412.0007 </DOCNO>
<DOCTYPE> NEWS STORY </DOCTYPE>
<HEADER>
A0001 &Cx1f; tab-z
</HEADER>
<BODY>
<SLUG> BC-FERRY </SLUG>
<HEADLINE>
FERRY RETURNS
TO SERVICE &HT;
</HEADLINE>
 (Editors: a map is available.) &QL;
<TEXT>
{}
</TEXT>
</BODY>
<TRAILER> ABC-04-12-99 </TRAILER>
</DOC>
"""
NEWS = [
    "PORTHAVEN (AP) _ The B&amp;O ferry sailed again on Monday,\n"
    "five weeks after a storm. ``We missed it,'' a passenger said.\nOthers agreed.",
    "&UR; Fares &LR; stay < 5 dollars, says <jo@example.org>.",
]


@pytest.mark.parametrize("form", ["<P>\n   {}\n</P>", "\t   {}", "<p>{}", "{}\n"])
@pytest.mark.parametrize("name", ["ABC19990412.0007", "news.txt"])
def test_sgml(one, form, name):
    body = "\n".join(form.format(each) for each in [*NEWS, "nn"])
    note = "\n<ANNOTATION> (STORY CAN END HERE.) </ANNOTATION>"
    document = one(name, SGML.format(body + note).replace("\n", "\r\n"))
    assert sentences(document) == [
        "FERRY RETURNS TO SERVICE",
        "PORTHAVEN (AP) _ The B&O ferry sailed again on Monday, five weeks after a storm.",
        "``We missed it,'' a passenger said.",
        "Others agreed.",
        "Fares stay < 5 dollars, says <jo@example.org>.",
    ]
    assert [block.kind for block in document.blocks] == ["title", "paragraph", "paragraph"]
    assert (document.name, dict(document.facts)["date"]) == ("ABC19990412.0007", "1999-04-12")
    assert "a map is available" in document.text


def test_several_sgml_documents_and_one_cut_short(read):
    two = SGML.format("One.") + '<DOC id="X_1" type="story"><TEXT><P>Two.</P></TEXT></DOC>'
    assert [topic.name for topic in read("all", two)] == ["ABC19990412.0007", "X_1"]
    with pytest.raises(InputError, match=r"all, line 20: this <DOC> has no </DOC>"):
        read("all", two[:-6])


def test_conllu_links_pronouns_to_every_earlier_sentence_of_their_entity(one):
    def sentence(*tokens):
        rows = (
            f"{n}\t{form}\t_\t{pos}\t_\t_\t_\t_\t_\t{f'Entity={entity}' if entity else '_'}\n"
            for n, (form, pos, entity) in enumerate(tokens, 1)
        )
        return "".join(rows) + "\n"

    document = one(
        "a.conllu",
        sentence(("Old", "ADJ", "(1-person"), ("Ann", "PROPN", "1)"), ("came", "VERB", ""))
        + sentence(("Ann", "PROPN", "(1-person)"), ("hid", "VERB", ""), ("her", "PRON", "(1-x)"))
        + "# newpar\n"
        + sentence(("It", "PRON", "(2-event)"), ("hurt", "VERB", ""), ("her", "PRON", "(1-x)")),
    )
    assert document.text == "Old Ann came Ann hid her\n\nIt hurt her"
    assert document.links == (Link(2, (0, 1), Span(34, 37)),)
    assert document.tags[1] == TaggedWord(Span(4, 7), "PROPN")


def test_gum(shared):
    files = sorted(shared.glob("gum/dep/*.conllu"))
    annotated = [each for file in files for each in read_annotated(file)]
    documents = [checked_document(document_to_data(each.document)) for each in annotated]
    counts = [
        sum(len(getattr(d, key)) for d in documents) for key in ("sentences", "blocks", "tags")
    ]
    assert (len(documents), counts) == (40, [1588, 656, 34962])
    for file, (topic, parses, mentions) in zip(files, annotated, strict=True):
        assert sentences(topic.documents[0]) == [each.comments["text"] for each in parses]
        assert [each.text[0] != "(" for each in topic.references] == [True] * 5
        assert topic.genre == file.name.split("_")[1]
        notes = [n for each in parses for row in each.notes for n in row.split("|")]
        assert len(mentions) == sum(n.count("(") for n in notes if n.startswith("Entity="))
    gold, found = set(), set()
    for document in documents:
        for span, *_ in document.blocks:
            gold |= {
                (document.name, document.sentences[n].end) for n in document.sentences_in(span)[:-1]
            }
            found |= {(document.name, end) for _, end in sentence_spans(document.text, span)[:-1]}
    assert len(gold & found) / len(found) > 0.98
    assert len(gold & found) / len(gold) > 0.95


def test_aclsum_keeps_its_sentences_and_highlights(shared):
    marks = 0
    for file in shared.glob("aclsum/*.jsonl"):
        records = map(json.loads, file.read_text().splitlines())
        for topic, record in zip(read_documents(file), records, strict=True):
            given = [each for section in record["sentences"].values() for each in section]
            assert topic.documents[0].sentence_texts == given
            assert (topic.name, topic.title) == (record["id"], record["title"])
            assert dict(topic.references) == {k: v.strip() for k, v in record["summary"].items()}
            marks += len(topic.markings[0].marks)
    assert marks == 1144


def test_realsumm_is_an_article_a_line(shared, one):
    file = shared / "realsumm" / "documents.txt"
    lines = file.read_text().strip().split("\n")
    documents = [topic.documents[0] for topic in read_documents(file)]
    assert [document.text for document in documents] == lines
    for document in documents:
        assert " ".join(sentences(document)).split() == document.text.split()
        assert len(document.sentences) > 5
    assert one("first.txt", lines[0]).sentences == documents[0].sentences


def test_a_scu_file_is_one_topic(demo):
    file = next(demo.rglob("*.scu"))
    (topic,) = read_documents(file)
    assert topic.labels


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "parquet"])
def test_corpora(read, suffix):
    records = [
        {"id": "a", "topic": "t", "Article": "One. Two.", "summary": "Short."},
        {"id": "b", "topic": "t", "Article": "Three.", "summary": None},
    ]
    table, binary = io.StringIO(), io.BytesIO()
    csv.writer(table, delimiter=";").writerows([records[0], *(r.values() for r in records)])
    parquet.write_table(pyarrow.Table.from_pylist(records), binary)
    content = {
        "jsonl": "\n".join(map(json.dumps, records)),
        "json": json.dumps(records, indent=1),
        "csv": table.getvalue(),
        "parquet": binary.getvalue(),
    }
    first, second = read(f"c.{suffix}", content[suffix])
    assert (first.name, second.name, second.documents[0].name) == ("t", "t", "b")
    assert first.documents[0].sentence_texts == ["One.", "Two."]
    assert ([each.text for each in first.references], second.references) == (["Short."], ())


def test_corpus_shapes_and_faults(read):
    (topic,) = read("c.jsonl", '{"text": ["A. B", "C"], "annotator": "jo", "labels": [1, null]}')
    assert (topic.name, topic.documents[0].sentence_texts) == ("c-1", ["A. B", "C"])
    assert topic.markings == (Marking("c-1", "jo", (Mark(Span(0, 4)),), finished=False),)
    several = read("c.jsonl", '{"id": "t", "documents": ["One. Two.", "Three."]}')
    assert [(each.name, len(each.units)) for each in several] == [("t", 2), ("t", 1)]
    with pytest.raises(InputError, match=r"c\.jsonl, line 2: text must be a string"):
        read("c.jsonl", '{"text": "A."}\n{"text": 3}')


def test_a_faulty_first_record_does_not_hide_a_corpus(read):
    with pytest.raises(InputError, match="line 1: no column holds the document") as refusal:
        read("c.jsonl", '{"id": 1}\n{"id": 2, "text": "A."}')
    assert not isinstance(refusal.value, NotADocument)


def saved(word):
    word.save(data := io.BytesIO())
    return data.getvalue()


def test_docx(one):
    word = docx.Document()
    word.add_heading("Ferry", 0)
    word.add_heading("Costs", 2)
    paragraph = word.add_paragraph("It is ")
    paragraph.add_run("ve").italic = True
    paragraph.add_run("ry", "Emphasis")
    for tag, inner in (("del", "<w:delText>cheap</w:delText>"), ("ins", "<w:t>, dear.</w:t>")):
        paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r>{inner}</w:r></w:{tag}>"))
    for text, style in (("x", "List Number"), ("y", "List Bullet 2"), ("z", "List Number")):
        word.add_paragraph(text, style)
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, "ab", strict=True):
        cell.text = text
    document = one("a.docx", saved(word))
    assert outline(document) == [
        ("title", 0, 0, "Ferry"),
        ("heading", 2, 0, "Costs"),
        ("paragraph", 0, 0, "It is very, dear."),
        ("item", 1, 1, "x"),
        ("item", 2, 0, "y"),
        ("item", 1, 2, "z"),
        ("table", 0, 0, "a b"),
    ]
    assert styles(document) == [("italic", "very")]


def test_bad_docx(read):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("word/document.xml", bytes(65 * 2**20))
    with pytest.raises(InputError, match="unpacks to more than the limit of 64 MB"):
        read("a.docx", data.getvalue())
    with pytest.raises(InputError, match=r"a\.docx: .* damaged"):
        read("a.docx", saved(docx.Document())[:-500])


def drawn(lines, **options):
    canvas = Canvas(data := io.BytesIO(), **options)
    canvas.rect(10, 10, 50, 50)
    for place, line in enumerate(lines):
        canvas.drawString(72, 700 - 14 * place, line)
    canvas.save()
    return data.getvalue()


@pytest.mark.parametrize("look", [{"spaceAfter": 8}, {"firstLineIndent": 15, "alignment": 4}])
def test_pdf_paragraphs_run_across_columns_and_pages(one, look):
    sheet, rng = getSampleStyleSheet(), random.Random(1)
    latin = [each for each in SENTENCES if each.isascii()]
    paragraphs = [" ".join(rng.choices(latin, k=4)) for _ in range(24)]
    paragraphs[0] += " It is <i>very</i> dear."

    def furniture(canvas, template):
        canvas.drawString(72, 400, "Harbour Gazette")
        canvas.drawString(290, 20, str(template.page))

    frames = [platypus.Frame(left, 50, 230, 320) for left in (60, 300)]
    pages = [platypus.PageTemplate(frames=frames, onPage=furniture)]
    body = sheet["Normal"].clone("body", **look)
    story = [platypus.Paragraph("Ferry returns", sheet["Title"])]
    story += [platypus.Paragraph(each, body) for each in paragraphs]
    platypus.BaseDocTemplate(data := io.BytesIO(), pageTemplates=pages).build(story)
    document = one("a.pdf", data.getvalue())
    assert document.title == "Ferry returns"
    assert blocks(document)[1:] == [p.replace("<i>very</i>", "very") for p in paragraphs]
    assert styles(document) == [("italic", "very")]


def test_pdf_hyphens(one):
    lines = ["A well-known ferry took all its passen-", "gers to the island and to a very well-"]
    document = one("a.pdf", drawn([*lines, "known harbour."]))
    assert document.text == (
        "A well-known ferry took all its passengers to the island and to a very well-known harbour."
    )


def test_bad_pdfs(read):
    for data, cause in (
        (drawn([]), "probably a scan"),
        (drawn(["Secret."], encrypt="word"), "encrypted"),
        (drawn(["Cut."])[:300], "damaged"),
    ):
        with pytest.raises(InputError, match=rf"a\.pdf: .*{cause}"):
            read("a.pdf", data)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tool.jar", b"PK\3\4"),
        ("run", "#!/bin/sh\nls"),
        ("score.pl", "print 1;"),
        ("core", b"\x7fELF\0\0"),
        ("D0601.pyr", '<?xml version="1.0"?>\n<pyramid></pyramid>'),
        ("D0601.M.250.A.1.pan", "<!DOCTYPE peerAnnotation [\n]><peerAnnotation/>"),
        ("topics.sgml", "<topic>\n<num> D0601A </num></topic>"),
        ("ratings.csv", "item,annotator,value\n1,a,2\n"),
        ("blank.txt", " \n"),
    ],
)
def test_what_is_no_document(read, name, content):
    with pytest.raises(NotADocument, match=name):
        read(name, content)


def random_topic(rng, one, name):
    pieces = [
        "Cats sit. ",
        "*שלום* ",
        "**e\u0301😀** ",
        "\r\n",
        "\n\n",
        "\n- ",
        "\n# ",
        "[a](b). ",
        "\t",
    ]
    source = "Start. " + "".join(rng.choices(pieces, k=rng.randrange(40)))
    document = one(name + rng.choice([".md", ".txt"]), source)
    spans = document.sentences
    links = tuple(Link(n, (0,), rng.choice([None, spans[n]])) for n in range(1, len(spans), 3))
    document = replace(document, links=links[:1], tags=(TaggedWord(Span(0, 5), "NN"),))
    markings = tuple(
        Marking(
            name,
            annotator,
            tuple(
                Mark(Span(rng.randrange(start, end), end), rng.choice([1, 2.5]), *rest)
                for start, end in spans
                if (rest := rng.choice([(), ("g1", None), (None, "aim")]))
            ),
            links,
            rng.random() < 0.5,
            rng.random() < 0.5,
        )
        for annotator in ["ann", "bo"][: rng.randrange(3)]
    )
    references = (Summary("A", "One.\nTwo."),) * rng.randrange(3)
    about = {"title": " T", "query": "Why?", "genre": "news", "references": references}
    return Topic(f"topic {name}", (document,), markings=markings, **about)


def test_training_records_round_trip(read, one):
    rng = random.Random(4)
    topics = [random_topic(rng, one, f"d{number}") for number in range(150)]
    lines = [json.dumps(record) for topic in topics for record in training_records(topic)]
    assert read("train.jsonl", "\n".join(lines)) == topics


def test_training_labels_and_edits(read):
    document = text_document("d", "One is\nhere. Two.")
    marks = (Mark(Span(0, 3)),)
    markings = (Marking("d", "a", marks), Marking("d", "b", marks, finished=False))
    topic = Topic("t", (document, replace(document, name="e")), markings=markings)
    records = list(training_records(topic))
    assert [record["labels"] for record in records] == [[1, 0], [1, None], [None, None]]
    assert records[0]["document"] == ["One is here.", "Two."]
    with pytest.raises(InputError, match="line 1: labels was edited"):
        read("t.jsonl", json.dumps(records[0] | {"labels": [0, 1]}))


STORED = {
    "name": "d",
    "text": "Hi. It is.",
    "sentences": [0, 3, 4, 10],
    "blocks": [[0, 10, "item", 1, 2]],
    "markup": [["a", 0, 2, [["href", "x"]], -1, "link"]],
    "words": [0, 2],
    "pos": ["INTJ"],
    "links": [[1, [0], 4, 6]],
    "language": "en",
    "facts": [["format", "text"]],
}


def test_the_stored_shape_does_not_change():
    document = document_from_data(STORED)
    assert document.links == (Link(1, (0,), Span(4, 6)),)
    assert document_to_data(document) == STORED


@pytest.mark.parametrize("key", STORED)
@pytest.mark.parametrize("value", [7, [0, 99], [[0, 99]], [4, 10, 0, 3], [0.0, 3], {"a": 1}])
def test_damaged_data_is_refused(key, value):
    with pytest.raises(InputError):
        checked_document(STORED | {key: value})

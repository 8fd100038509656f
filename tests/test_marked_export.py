import random
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from gistmark.errors import InputError, InputWarning
from gistmark.formats.documents.html import read_html
from gistmark.formats.documents.marked_xml import to_marked_xml
from gistmark.formats.documents.reading import read_documents, text_document
from gistmark.formats.documents.tei_export import to_tei
from gistmark.formats.documents.xml_reading import read_xml
from gistmark.gold.marks import Mark, Marking
from gistmark.gold.topic import Summary, Topic
from gistmark.text.document import Document, Link, Span
from tests.test_xml_documents import PAGE, topic_of

EXAMPLE = """<text><p>
  <s ID="s0">The ferry was late.</s>
  <s ID="s1"><IMPORTANT SCORE="2" GROUP="g1" LINK="s0">It lost a propeller.</IMPORTANT></s>
  <s ID="s2">Some laughed, but <IMPORTANT GROUP="g1">the propeller is gone</IMPORTANT>.</s>
</p></text>"""
MARKDOWN = "# Ferry\n\nIt **sank. It *rose*** [too](x).\n\n1. One\n   - Inner\n2. Two\n\n> Ahoy.\n"
WORDS = [
    "gull",
    "Ann",
    "sank. It",
    "é🙂",
    "e\u0301",
    "שלום",
    "&amp;",
    "&lt;",
    "&#13;",
    "\n",
    "end.",
]
TAGS = [
    *("p", "p", "div", "head", "list", "item", "note", "quote", "hi", "hi rend='bold'", "i", "x"),
    *("m:math m:a='1&#10;\"'", "y xmlns='urn:y'", "lb", "s", "s id='s1'", "s ID='a b'", "fw"),
    *("w pos='X'", "tr", "td", "abstract", "header", "anaphor", "s xml:space='preserve'"),
]


def random_xml(rng, depth=0):
    pieces = []
    for _ in range(rng.randrange(5) + 3 * (depth == 0)):
        if depth < 4 and rng.random() < 0.5:
            tag = rng.choice(TAGS)
            pieces.append(f"<{tag}>{random_xml(rng, depth + 1)}</{tag.split()[0]}>")
        else:
            pieces.append(" ".join(rng.choices(WORDS, k=rng.randrange(5))) + rng.choice(["", " "]))
    if depth:
        return "".join(pieces)
    root = rng.choice(["doc", "TEI", "html"])
    return f"<{root} xmlns='urn:d' xmlns:m='urn:m'>{''.join(pieces)}</{root}>"


def random_span(rng, start, end):
    return Span(*sorted(rng.sample(range(start, end + 1), 2)))


def random_marking(rng, document):
    text, sentences, marks, links = document.text, document.sentences, [], []
    real = [place for place, span in enumerate(sentences) if span.of(text).strip()]
    for place in sorted(rng.sample(real, min(len(real), 30))):
        whole, later = sentences[place], sentences[min(place + 2, len(sentences) - 1)]
        wide = random_span(rng, max(whole.start - 3, 0), min(later.end + 3, len(text)))
        span = rng.choice([whole, random_span(rng, *whole), wide])
        free = not marks or marks[-1].span.end <= span.start
        if free and span.of(text).strip() and document.sentences_in(span) and rng.random() < 0.7:
            group, aspect = rng.choice([None, "g1", "<é&>"]), rng.choice([None, "a b", "\\u0041\f"])
            marks.append(Mark(span, rng.choice([1, 2, 0.1, 1e-7]), group, aspect))
        others = [other for other in real[:50] if other != place]
        for _ in range(rng.randrange(4) if others else 0):
            anchors = [None, whole, random_span(rng, *whole)]
            anchors += [span] * (whole.start <= span.start and span.end <= whole.end)
            links.append(
                Link(place, tuple(rng.choices(others, k=rng.randint(1, 2))), rng.choice(anchors))
            )
    flags = rng.random() < 0.5, rng.random() < 0.5
    return Marking(document.name, "Zoë <\f>", tuple(marks), tuple(links), *flags)


def round_trip(rng, document, export):
    marking = random_marking(rng, document)
    references = (Summary("A", " One.\r\nTwo\x01 & \\u0041"), Summary("", ""))
    about = {"title": "T", "query": 'Why\n"so"?', "genre": "news", "references": references}
    topic = Topic("topic 1", (document,), markings=(marking,), **about)
    data = export(topic, document, marking)
    back = read_xml(Path("other.xml"), data)
    assert back.documents == topic.documents
    assert back.markings == topic.markings
    assert back == topic
    return data


def skeleton(data):
    """The elements other than the scheme's, as another parser sees them."""
    root = etree.fromstring(data, etree.XMLParser(remove_comments=True, remove_pis=True))
    etree.strip_elements(root, "{urn:gistmark:1}*", with_tail=False)
    etree.strip_tags(root, "{*}s", "{*}IMPORTANT", "{*}ANAPHOR")
    etree.strip_attributes(root, "{urn:gistmark:1}*")
    return [
        (each.tag, each.prefix, each.items(), len(each), "".join("".join(each.itertext()).split()))
        for each in root.iter()
    ]


@pytest.fixture(scope="module")
def schema(shared):
    return etree.RelaxNG(file=str(shared / "tei/tei_all.rng"))


@pytest.fixture(scope="module")
def other_documents(tmp_path_factory, demo):
    (markdown := tmp_path_factory.mktemp("sources") / "notes.md").write_text(MARKDOWN)
    files = [markdown, demo / "documents/D9901A/GMN20310311.0007", demo / "scu/D9901A.scu"]
    return [
        *(next(read_documents(path)).documents[0] for path in files),
        text_document(
            "plain", "\r\n One\x01 & <two>.\r\nIt ]]> sank.\f\x0bNew \ufffe page.\r\n\r\n"
        ),
        Document.from_sentences("given", [" Spaced. ", "", "Two. In one.", "Last"]),
        Document("empty", "", ()),
        read_html(Path("page.html"), PAGE.encode()).documents[0],
        read_html(Path("deep.html"), b"<b>" * 400 + b"Far down. Very far.").documents[0],
    ]


@pytest.mark.parametrize(
    "source",
    [
        EXAMPLE,
        EXAMPLE.replace("IMPORTANT", "important").replace("SCORE", "Score").replace("ID", "id"),
        EXAMPLE.replace("<s ID", "<S xml:id").replace("</s>", "</S>").replace('K="', 'K="#'),
        EXAMPLE.replace('<s ID="s1">', "")
        .replace("It lost", '\n<s ID="s1">It lost')
        .replace("</IMPORTANT></s>", "</s>\n</IMPORTANT>"),
        EXAMPLE.replace(' LINK="s0"', "").replace('"s1"', '"s1" LINK="s0"'),
        EXAMPLE.replace("ferry", '<W POS="NN">ferry</W>'),
        EXAMPLE.replace("<p>", "<head>No sentence</head><p>"),
    ],
)
def test_spellings_of_marked_xml(source):
    topic = topic_of(source)
    (document,), (marking,) = topic.documents, topic.markings
    assert len(document.sentences) == 3
    assert [(mark.span.of(document.text), *mark[1:]) for mark in marking.marks] == [
        ("It lost a propeller.", 2, "g1", None),
        ("the propeller is gone", 1, "g1", None),
    ]
    assert marking.links == (Link(1, (0,)),)
    assert (marking.annotator, marking.finished) == ("imported", True)


def test_a_clause_is_the_anchor_of_its_link_and_a_mark_stands_for_its_sentence():
    source = EXAMPLE.replace('SCORE="2"', 'ID="m"').replace("<text", '<text ANNOTATOR="Ann"')
    (marking,) = topic_of(source.replace('T GROUP="g1"', 'T LINK="s0 m | s0"')).markings
    clause = marking.marks[1].span
    assert marking.links[1:] == (Link(2, (0,), clause), Link(2, (1, 0), clause))
    assert marking.annotator == "Ann"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('LINK="s0"', 'LINK="s9"', 'line 3: a link leads to nothing.*"s9"'),
        ('LINK="s0"', 'LINK="s0|s1"', "line 3: sentence 1 is linked to itself"),
        ('"2"', '"high"', 'line 3: SCORE must be a number.*"high"'),
        ('"2"', '"0"', "line 3: a score must be a number above 0"),
        ('"g1" L', '"g1 g2" L', "line 3: a mark can be in only one group"),
        ("is gone", '<IMPORTANT GROUP="g2">is</IMPORTANT>', "line 4: .* in two groups, g1 and g2"),
        ('"s2"', '"s0"', 'line 4: the ID "s0" is already used on line 2'),
        ("late.", "late.<IMPORTANT/>", "line 2: .* is empty"),
        ('"s2"', '"s2" PREV="s7"', "line 4: PREV"),
    ],
)
def test_illegal_constructions(old, new, message):
    with pytest.raises(InputError, match=f"doc.xml, {message}"):
        topic_of(EXAMPLE.replace(old, new))


def exported(topic):
    return to_marked_xml(topic, topic.documents[0], next(iter(topic.markings), None)).decode()


def test_an_ordinary_export_is_its_source():
    data = exported(topic_of(EXAMPLE))
    assert EXAMPLE.replace("T GROUP", 'T SCORE="1" GROUP')[6:-7] in data
    assert "details" not in data


def test_an_export_can_be_edited():
    document = text_document("notes", "It sank. Nobody drowned.\n")
    data = exported(Topic("notes", (document,)))
    assert '<p><s ID="s0">It sank.</s> <s ID="s1">Nobody drowned.</s></p>' in data
    topic = topic_of(data.replace("Nobody", '<IMPORTANT LINK="s0">Nobody</IMPORTANT>'))
    assert topic.documents == (document,)
    span = Span(9, 15)
    assert topic.markings == (Marking("notes", "imported", (Mark(span),), (Link(1, (0,), span),)),)


def test_offsets_are_not_trusted_once_the_text_is_edited():
    document = replace(text_document("notes", "It sank. It rose."), links=(Link(1, (0,)),))
    marking = Marking("notes", "Ann", (Mark(Span(9, 17)),))
    data = exported(Topic("notes", (document,), markings=(marking,)))
    with pytest.warns(InputWarning, match="changed after export"):
        topic = topic_of(data.replace("It sank", "The ferry sank"))
    assert topic.markings[0].marks[0].span.of(topic.documents[0].text) == "It rose."
    with pytest.raises(InputError, match="newer gistmark"):
        topic_of(data.replace('version="1"', 'version="2"'))


def test_generated_xml_survives_marked_xml():
    for seed in range(300):
        rng = random.Random(seed)
        source = random_xml(rng).encode()
        data = round_trip(rng, topic_of(source).documents[0], to_marked_xml)
        assert skeleton(data) == skeleton(source), seed


def test_other_documents_survive_marked_xml(other_documents):
    for seed in range(10):
        for document in other_documents:
            round_trip(random.Random(seed), document, to_marked_xml)


def test_generated_and_other_documents_survive_tei(schema, other_documents):
    generated = [topic_of(random_xml(random.Random(seed))).documents[0] for seed in range(100)]
    for seed, document in enumerate([*generated, *other_documents * 3]):
        schema.assertValid(etree.fromstring(round_trip(random.Random(seed), document, to_tei)))


@pytest.mark.parametrize("folder", ["plos-jats", "tei", "gum/xml", "gum/dep"])
def test_shared_files_survive_both(shared, schema, folder):
    rng = random.Random(0)
    paths = sorted(
        path for path in (shared / folder).iterdir() if path.suffix in (".xml", ".conllu")
    )
    assert paths
    for place, path in enumerate(paths[:12]):
        (document,) = next(read_documents(path)).documents
        data = round_trip(rng, document, to_marked_xml)
        if not folder.startswith("gum"):
            assert skeleton(data) == skeleton(path.read_bytes())
        if place % 3 == 0:
            schema.assertValid(etree.fromstring(round_trip(rng, document, to_tei)))

"""Mutates small documents. Each must be refused with an InputError, or be sound and export.

python -m tests.fuzz_documents COUNT [KIND...]
"""

import json
import random
import re
import signal
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from pathlib import Path

from gistmark.errors import InputError, InputWarning
from gistmark.formats.documents.marked_xml import to_marked_xml
from gistmark.formats.documents.plain_data import checked_document, document_to_data
from gistmark.formats.documents.reading import read_documents
from gistmark.formats.documents.tei_export import to_tei
from gistmark.formats.documents.training import training_records
from gistmark.formats.documents.xml_reading import read_xml

SGML = """<DOC>
<DOCNO> AP19990412.0007 </DOCNO>
<HEADLINE>Ferry &amp; ramp</HEADLINE>
<TEXT>
<P>It sailed&MD;late. We
waved.</P>
<SUBHEAD>Costs</SUBHEAD>
   Few &#233;.
</TEXT>
</DOC>
"""
MARKED = """<text ANNOTATOR="ann"><title>Ferry</title><p>
<s ID="s0">It <hi>was</hi> late.</s>
<s ID="s1"><IMPORTANT SCORE="2" GROUP="g1" LINK="s0">It broke.</IMPORTANT></s>
<s ID="s2"><ANAPHOR LINK="s0|s1">That</ANAPHOR> <IMPORTANT ID="m"><W POS="V">hurt</W></IMPORTANT>
<IMPORTANT PREV="m">us</IMPORTANT>.</s></p></text>"""
CONLLU = """# newdoc id = a
# newpar_block = list type:::"ordered" (1 s) | item (1 s)
1 Ann _ PROPN NNP _ 2 nsubj _ Entity=(1-person)|XML=<hi>
2 left _ VERB VBD _ 0 root _ SpaceAfter=No|XML=</hi>

1-2 She's _ _ _ _ _ _ _ _
1 She _ PRON PRP _ 2 nsubj _ Entity=(1-person)
2 's _ AUX VBZ _ 0 root _ _
"""
CONLLU = re.sub(r"(?m)^\d.*", lambda row: row[0].replace(" ", "\t"), CONLLU)
TEXT = 'Ferry\n=====\n\n  It was "late." Mr. Hale\nsaid so (twice.) No.\n\n1. One\n2. Two\n- 三。\n'
MARKDOWN = (
    "---\ntitle: A\n---\n# B\n\n> It *was* [late](x).\n\n1. `a`\n   - <b>c</b>\n\na|b\n-|-\n1|2\n"
)
HTML = """<html lang="en"><title>A</title><h1>A</h1><div class="abstract">B.</div><p>It <s>was</s>
<b>late.<br><br>So</b><ol start="2"><li>c</ol><table><tr><td>d<td>e</table>"""
_PIECE = re.compile(r"<[^<>]*>|\w+|.", re.DOTALL)
_WORD = re.compile(r"\w+|.", re.DOTALL)
_ODD = (
    *"<>&\"'/=|#-_.()[]{},: \t\n\r\f\x00\x1c\x85\xa0\u2029\ufeff\uffff²٣İ🌅",
    *("", "0", "-1", "1e999", "9" * 30, "9" * 5000, "null", "true", "[]", "\n\n", "\\ud800"),
    *("&#0;", "&#xD800;", "&nbsp;", "<!-- -->", "<![CDATA[<]]>", "<lb/>", "<s/>", "<s> </s>"),
    *("<note>No.</note>", "<abstract>So.</abstract>", "<row><s>A.</s></row>", "<TI>T</TI>"),
)
_EXPORTS = (to_marked_xml, to_tei)


def seeds():
    """For each kind, a suffix and the texts to start from."""
    marked = read_xml(Path("a"), MARKED.encode())
    own, tei = (write(marked, *marked.documents, *marked.markings).decode() for write in _EXPORTS)
    return {
        "sgml": (".sgml", [SGML, SGML.replace("<DOC>", '<DOC id="a">').replace("P>", "X>")]),
        "marked": (".xml", [MARKED, own]),
        "tei": (".xml", [tei]),
        "conllu": (".conllu", [CONLLU]),
        "training": (".jsonl", [json.dumps(next(training_records(marked)))]),
        "text": (".txt", [TEXT]),
        "markdown": (".md", [MARKDOWN]),
        "html": (".html", [HTML]),
    }


def mutated(text, rng):
    pieces = rng.choice((_PIECE, _WORD)).findall(text)
    for _ in range(rng.choice((1, 1, 2, 4))):
        at, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        match rng.randrange(6):
            case 0:
                pieces[at] = rng.choice(_ODD)
            case 1:
                pieces.insert(at, rng.choice(_ODD))
            case 2:
                pieces[at] = pieces[other]
            case 3:
                pieces.insert(at, pieces.pop(other))
            case 4:
                pieces[at:at] = pieces[other : other + rng.randint(1, 8)]
            case 5:
                pieces[at : at + rng.randint(1, 8)] = [""]
    return "".join(pieces)


def check(path, write):
    """Whether the file is read. Anything else than that or a refusal is raised."""
    try:
        topics = list(read_documents(path))
    except InputError:
        return False
    for topic in topics:
        for document in topic.documents:
            assert checked_document(document_to_data(document)) == document
            json.dumps(list(training_records(topic)), ensure_ascii=False).encode()
            for marking in topic.markings or [None]:
                assert write(topic, document, marking)
    return True


def fuzz(kind, count, folder):
    """How many inputs were read and refused, and an input for each distinct failure."""
    suffix, texts = seeds()[kind]
    path, outcomes, failures = Path(folder) / f"a{suffix}", Counter(), {}
    for number in range(count):
        rng = random.Random(number)
        text = mutated(rng.choice(texts), rng)
        path.write_bytes(text.encode())
        signal.setitimer(signal.ITIMER_VIRTUAL, 20)  # A hang ends the process.
        try:
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                outcomes["read" if check(path, rng.choice(_EXPORTS)) else "refused"] += 1
        except Exception as error:
            outcomes["failed"] += 1
            frame = traceback.extract_tb(error.__traceback__)[-1]
            cause = re.sub(r"\d+", "N", repr(error))[:50]
            failures.setdefault((frame.name, cause), (number, repr(error)[:200], text[:1500]))
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return outcomes, failures


if __name__ == "__main__":
    failed = False
    for name in sys.argv[2:] or seeds():
        with tempfile.TemporaryDirectory() as scratch:
            counts, found = fuzz(name, int(sys.argv[1]), scratch)
        print(name, dict(counts), *found.items(), sep="\n  ", flush=True)
        failed |= bool(found)
    sys.exit(failed)

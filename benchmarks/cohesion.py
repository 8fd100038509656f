"""What cohesive oracles gain and cost on GUM, judged by its coreference annotation."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from statistics import fmean

import gistmark
from benchmarks.timing import SHARED, header, row
from gistmark.formats.documents.coreference import Mention
from gistmark.formats.documents.treebank import read_annotated

THIRD_PERSON = (
    "he him his himself she her hers herself it its itself they them their theirs themselves"
)


def dangling(text: str, mentions: Sequence[Mention], chosen: Collection[int]) -> int:
    count = 0
    for mention in mentions:
        if mention.sentence in chosen and mention.span.of(text).lower() in THIRD_PERSON.split():
            earlier = [
                m
                for m in mentions
                if m.entity == mention.entity and m.span.start < mention.span.start
            ]
            count += bool(earlier) and not any(each.sentence in chosen for each in earlier)
    return count


def figures() -> dict[str, tuple[int, float]]:
    """For each kind of oracle, its dangling pronouns and its mean recall."""
    found: dict[str, list[tuple[int, float]]] = {}
    for file in sorted(SHARED.glob("gum/dep/*.conllu")):
        for topic, _, mentions in read_annotated(file):
            (document,) = topic.documents
            plain = {
                "document": document.sentence_texts,
                "references": [r.text for r in topic.references],
            }
            for name, source, cohesive in (
                ("Plain", plain, False),
                ("Proposed links, from the text alone", plain, True),
                ("Marked links", topic, True),
            ):
                linked = cohesive and (source is plain or bool(document.links))
                best = gistmark.oracle(source, objective="rouge-1", words=100, cohesive=linked)
                found.setdefault(name, []).append(
                    (dangling(document.text, mentions, best.indices), best.score)
                )
    return {name: (sum(n for n, _ in own), fmean(s for _, s in own)) for name, own in found.items()}


def main() -> None:
    if SHARED.is_dir():
        header("Cohesive extracts on GUM", "Oracle", "Dangling pronouns", "ROUGE-1 recall", "Share")
        found = figures()
        for name, (count, recall) in found.items():
            row(name, count, f"{recall:.3f}", f"{recall / found['Plain'][1]:.1%}")

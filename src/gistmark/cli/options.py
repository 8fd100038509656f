"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print JSON Lines, one object per result.")]
Words = Annotated[int | None, Option(metavar="N", help="Budget in words.")]
Characters = Annotated[int | None, Option(metavar="N", help="Budget in characters.")]
Sentences = Annotated[int | None, Option(metavar="N", help="Budget in sentences.")]
Seed = Annotated[int, Option(metavar="N", help="Seed for everything random.")]
ProjectFile = Annotated[Path, Argument(help="The project file.")]
TopicName = Annotated[str | None, Option(metavar="NAME", help="Only this topic.")]
UnitKind = Annotated[str, Option(metavar="KIND", help="sentences, clauses or paragraphs.")]
Annotator = Annotated[str | None, Option(metavar="NAME", help="Only this annotator's marks.")]
Merge = Annotated[
    str, Option(metavar="HOW", help="Of several annotators: majority, mean or adjudicated.")
]
GoldSource = Annotated[
    str | None, Option(metavar="KIND", help="marks or scus, where a topic has both.")
]
Known = Annotated[
    list[Path] | None, Option(metavar="PATH", help="Documents that the reader knows already.")
]
Update = Annotated[bool, Option(help="Ideas that earlier document sets carry weigh nothing.")]

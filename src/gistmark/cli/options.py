"""Options that several commands share."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print JSON Lines, one object per result.")]
Words = Annotated[int | None, Option(metavar="N", help="Budget in words.")]
Characters = Annotated[int | None, Option(metavar="N", help="Budget in characters.")]
Sentences = Annotated[int | None, Option(metavar="N", help="Budget in sentences.")]
Seed = Annotated[int, Option(metavar="N", help="Seed for everything random.")]

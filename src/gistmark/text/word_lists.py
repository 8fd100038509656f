"""The word lists that come with the package."""

from functools import cache
from pathlib import Path


@cache
def english_list(name: str) -> tuple[str, ...]:
    file = Path(__file__).parents[1] / "data" / "english" / f"{name}.txt"
    return tuple(file.read_text(encoding="utf-8").split())

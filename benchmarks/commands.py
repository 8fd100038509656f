"""Whole commands, from start to exit, with compiled code already cached."""

from benchmarks.timing import SHARED, command, header, row


def main() -> None:
    header("Whole commands", "Command", "Seconds", "Peak MB")
    year = SHARED / "duc-masked" / "2006"
    runs: dict[str, tuple[object, ...]] = {"`--help`": ("--help",), "`demo`": ("demo",)}
    if year.is_dir():
        runs |= {
            "`oracle`, 1 topic": ("oracle", year / "scu" / "D0601a.scu", "--words", 250),
            "`oracle`, 21 topics": ("oracle", year / "scu", "--words", 250),
            "`pyramid`, 462 peers": ("pyramid", year / "peers"),
            "`evaluate`, all of 2006": ("evaluate", year),
            "`stats`, 21 topics": ("stats", year / "scu"),
        }
    for name, arguments in runs.items():
        row(name, *min(command(*arguments) for _ in range(3)))

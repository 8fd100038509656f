"""Runs the named suites, or all, and prints Markdown tables."""

import sys
from importlib import import_module

from benchmarks.timing import SHARED

SUITES = ("coverage", "commands")

if unknown := set(sys.argv[1:]) - set(SUITES):
    sys.exit(f"There is no suite {unknown.pop()}. Choose from: {', '.join(SUITES)}")
if not SHARED.is_dir():
    print("../shared/data is absent, so the rows on real data are left out.")
for suite in sys.argv[1:] or SUITES:
    import_module(f"benchmarks.{suite}").main()

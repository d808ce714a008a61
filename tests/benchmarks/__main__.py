"""Run the named benchmarks, or all of them, and print each as a Markdown table."""

import importlib
import sys

NAMES = (
    "searches",
    "programs",
    "scale",
    "exact",
    "clues",
    "counting",
    "styles",
    "puzzles",
    "reading",
    "startup",
    "upgrade",
    "page",
)

missed = 0
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n\n| Figure | Measured | Target | From |\n|---|---|---|---|")
    for figure in importlib.import_module(f"benchmarks.{name}").figures():
        print(figure, flush=True)
        missed += not figure.met
sys.exit(1 if missed else 0)

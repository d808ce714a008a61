"""A new puzzle in the worker, against the boot of a bare stock Pyodide."""

import json
import math
import os
from statistics import median

from benchmarks.browsing import site_in_browser
from benchmarks.measure import Figure
from benchmarks.startup import CLOCKS, add_bare_page

SEEDS = int(os.environ.get("SEEDS", "100"))
BOOTS = 5
TARGETS = {6: 0.5, 8: 2, 10: None}
# Every time includes the import, as a player's first puzzle does.
TIMING = f"""
def time_puzzles():
    from time import perf_counter as now
    began = now()
    from knights_tour.puzzles import LEVELS, puzzle
    importing, rows = now() - began, []
    for side in {list(TARGETS)}:
        for level in LEVELS:
            times = []
            for seed in range({SEEDS}):
                began = now()
                puzzle(side, level, seed)
                times.append(1000 * (importing + now() - began))
            rows.append((side, level, times))
    return rows

js.console.log("puzzles", json.dumps(time_puzzles()))
"""


def prepare(site):
    """Add the bare page, and make the page's worker time the puzzles when it starts."""
    add_bare_page(site)
    with (site / "py/worker/main.py").open("a", encoding="utf-8") as main:
        main.write(TIMING)


def figures():
    boots = []
    with site_in_browser(prepare) as opened:
        for _ in range(BOOTS):
            with opened("bare/", CLOCKS) as page:
                boots.append(page.evaluate("found"))
        with opened("") as page:
            said = page.wait_for_event(
                "console", lambda message: message.text.startswith("puzzles"), timeout=900_000
            )
            rows = json.loads(said.text.removeprefix("puzzles"))
    for side, level, times in rows:
        slow = sorted(times)[math.ceil(0.95 * len(times)) - 1]
        name = f"A new {side}×{side} puzzle, {level}, 95th percentile"
        detail = f"{slow:.0f} ms against {median(boots):.0f} ms"
        yield Figure(name, slow / median(boots), at_most=TARGETS[side], detail=detail)

"""Checking many boards in one text: the time a board must not grow with their number."""

from collections import deque
from functools import partial

import knights_tour as kt
from benchmarks.measure import Figure, best_time


def figures():
    tour = kt.solve(8).tour
    forms = {
        "matrices": tour.to_text() + "\n",
        "matrices with nothing between": tour.to_text(),
        "lists of squares": " ".join(tour) + "\n",
        "lists of indices": " ".join(map(str, tour.squares)) + "\n",
    }
    for name, text in forms.items():
        texts = [text * 1_000] * 10, [text * 10_000]  # equally long, so equally exposed to noise
        few, many = (best_time(partial(_check, some), repeats=1) for some in texts)
        detail = f"{many:.1f} s against {few:.1f} s"
        yield Figure(
            f"Time a board, 10,000 {name} against 1,000",
            many / few,
            at_most=1.3,
            detail=detail,
        )


def _check(texts):
    for text in texts:
        deque(kt.check_all(text), maxlen=0)

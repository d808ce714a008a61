"""Exact counts against Graphillion, and estimates against the published figures.

Each count runs in a process of its own, on one thread. Times are CPU time, without the imports;
memory is the whole process's peak.
"""

import json
import os
import resource
import subprocess
import sys
import time

import knights_tour as kt
from benchmarks.measure import Figure
from knights_tour.model.problem import read_problem

PUBLISHED = [
    ("7x7", False, 165_575_218_320),
    ("8x8", False, 19_591_828_170_979_904),
    ("8x8", True, 13_267_364_410_532 * 128),
]


def ours(size, closed):
    counted = kt.count(size, closed=closed)
    return counted.loops if closed else counted.total


def graphillion(size, closed):
    """An open tour is a loop through one more vertex, which is joined to every square."""
    from graphillion import GraphSet

    board = read_problem(size).board
    moves = [(a, b) for a in board.squares() for b in board.neighbours(a) if a < b]
    moves += [] if closed else [(square, board.area) for square in board.squares()]
    GraphSet.set_universe(sorted(moves), traversal="as-is")  # row by row
    return GraphSet.cycles(is_hamilton=True).len() * (1 if closed else 2)


def measured(counter, size, closed=False):
    """The count, the seconds and the megabytes."""
    command = [sys.executable, "-m", __name__, counter.__name__, size, "closed" * closed]
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=environment))


def against_graphillion():
    for size, closed in (("6x6", True), ("5x8", False)):
        name = f"{size} {'closed' if closed else 'open'}"
        count, seconds, memory = measured(ours, size, closed)
        same, rival, rival_memory = measured(graphillion, size, closed)
        assert count == same
        detail = f"{rival:.3g} s / {seconds:.3g} s"
        yield Figure(f"{name}, speed against Graphillion", rival / seconds, "×", 20, detail=detail)
    detail = f"{rival_memory:,} MB / {memory} MB"
    yield Figure("5x8 open, memory saved", rival_memory / memory, at_least=10, detail=detail)
    count, seconds, memory = measured(ours, "6x6")
    assert count == 6_637_920
    yield Figure("6x6 open, memory", memory, "MB", at_most=500)
    detail = f"{seconds:.3g} s / {rival:.3g} s"
    yield Figure("6x6 open, time to Graphillion's 5x8", seconds / rival, at_most=0.2, detail=detail)


def large_boards():
    count, seconds, memory = measured(ours, "8x7", closed=True)
    assert count == 34_524_432_316
    yield Figure("8x7 closed, memory", memory, "MB", at_most=6_000)
    yield Figure("8x7 closed, time", seconds, "s")
    for short, long in (("3x1000", "3x2000"), ("4x100", "4x200")):
        once, twice = (min(measured(ours, size)[1] for _ in range(3)) for size in (short, long))
        detail = f"{twice:.3g} s / {once:.3g} s"
        yield Figure(f"{long} open, time to {short}", twice / once, at_most=2.6, detail=detail)


def estimates():
    for size, closed, truth in PUBLISHED:
        name, errors, times, held = f"{size} {'closed' if closed else 'open'}", [], [], 0
        for seed in range(10):
            began = time.process_time()
            estimate = kt.count(size, closed=closed, seed=seed).estimate
            times.append(time.process_time() - began)
            errors.append(abs(estimate.value / truth - 1) * 100)
            held += estimate.low <= truth <= estimate.high
        yield Figure(f"{name} estimate, worst error of 10 seeds", max(errors), "%", at_most=15)
        yield Figure(f"{name} estimate, intervals that hold the truth", held, "of 10", at_least=9)
        yield Figure(f"{name} estimate, longest time", max(times), "s", at_most=10)


def figures():
    yield from against_graphillion()
    yield from large_boards()
    yield from estimates()


if __name__ == "__main__":
    counter = {"ours": ours, "graphillion": graphillion}[sys.argv[1]]
    __import__("knights_tour.counting.frontier" if counter is ours else "graphillion")
    began = time.process_time()
    count = counter(sys.argv[2], bool(sys.argv[3]))
    seconds = time.process_time() - began
    print(json.dumps([count, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10]))

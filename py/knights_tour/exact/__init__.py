"""The exact solver: a tour that meets any mix of conditions, or the proof that none exists."""

from dataclasses import replace
from random import Random

from knights_tour.errors import SizeError
from knights_tour.exact import proofs
from knights_tour.exact.cover import Cover
from knights_tour.exact.forcing import Conflict
from knights_tour.exact.graph import build, known_moves
from knights_tour.exact.learning import Learner
from knights_tour.exact.numbering import Numbering
from knights_tour.exact.search import search
from knights_tour.problem import Problem
from knights_tour.reason import Reason
from knights_tour.work import Work

__all__ = ["LIMIT", "decide", "default_budget"]

LIMIT = 1_000_000  # squares, holes included


def default_budget(problem: Problem) -> int:
    """The steps after which to give up."""
    return 50_000 + problem.board.area // 20


def decide(problem: Problem, seed: int = 0) -> Work[list[int] | Reason]:
    """A whole tour, or the simplest reason that there is none. It never gives up by itself."""
    board = problem.board
    if board.area > LIMIT:
        values = {"size": board.label, "count": board.area, "limit": LIMIT}
        raise SizeError("exact.too-large", values)
    if reason := proofs.miscount(problem) or proofs.unclosed(problem):
        return reason
    if len(problem.prefix) == board.count:
        return list(problem.prefix)
    if board.count == 1:
        return list(board.squares())
    if problem.prefix:
        return (yield from _solve(problem, seed))
    if problem.closed and not known_moves(problem):
        start = next(board.squares()) if board.a1 in board.holes else board.a1
        return (yield from _solve(replace(problem, prefix=(start,)), seed))
    if board.a1 not in {*board.holes, *problem.clues, problem.end}:
        attempt = decide(replace(problem, prefix=(board.a1,)), seed)
        tour = yield from _within(attempt, default_budget(problem) // 2)
        if isinstance(tour, list):
            return tour
    return (yield from (_solve_rotated if problem.closed else _solve)(problem, seed))


def _within(work: Work[list[int] | Reason], steps: int) -> Work[list[int] | Reason | None]:
    """The work's result, or None if it takes more steps."""
    try:
        while steps > 0:
            spent = next(work)
            steps -= spent
            yield spent
    except StopIteration as done:
        result: list[int] | Reason = done.value
        return result
    return None


def _solve_rotated(problem: Problem, seed: int) -> Work[list[int] | Reason]:
    """A closed tour with a free start: count its moves from a square whose number is known."""
    count = problem.board.count
    (start, first), *others = known_moves(problem)
    clues = {square: number - first + 1 for square, number in others}
    tour = yield from _solve(Problem(problem.board, (start,), None, True, clues), seed)
    if isinstance(tour, Reason):
        return tour
    return tour[count - first + 1 :] + tour[: count - first + 1]


def _solve(problem: Problem, seed: int) -> Work[list[int] | Reason]:
    board, random = problem.board, Random(seed)
    graph = yield from build(problem)
    if reason := (yield from proofs.misshapen(problem, graph)):
        return reason
    learner = Learner(graph)
    try:
        yield from learner.begin()
    except Conflict as conflict:
        return proofs.clash(learner, conflict)
    cover = Cover(learner)
    try:
        yield from cover.fill(random if seed else None)
    except Conflict as conflict:
        return (yield from proofs.shortage(cover, conflict))
    opening = problem.prefix[:-1]
    loop = yield from search(learner, cover, random)
    path = graph.path(loop) if loop else None
    if path and problem.clues:
        learner.retreat(0)
        fixed = {n - 1 - len(opening): square for square, n in known_moves(problem)}
        fixed |= {} if graph.last is None else {len(path) - 1: graph.last}
        for attempt in Numbering(cover, fixed, len(path), random).attempts():
            found = yield from attempt
            if found is not True:
                path = found or None
                break
    if path is None:
        return proofs.reason(board, "exhausted", ())
    return [*opening, *path][: board.count]

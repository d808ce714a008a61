"""A puzzle's solutions: by the rules as far as they go, and then by trial."""

from collections import defaultdict
from itertools import pairwise

from knights_tour.judge.checker import tour_fault
from knights_tour.model.problem import Problem
from knights_tour.model.tour import Tour
from knights_tour.model.work import Work
from knights_tour.puzzles.position import Entry, Position, members
from knights_tour.puzzles.rules import deduce

_BUDGET = 10_000  # squares, summed over the positions that are tried


def solutions(problem: Problem, most: int = 2) -> Work[list[tuple[int, ...]] | None]:
    """Up to `most` solutions, as squares in visiting order. None if the budget ends first."""
    board, stack = problem.board, [Position(problem)]
    found: list[tuple[int, ...]] = []
    leaps = _leaps(stack[0])
    if _choices(stack[0], leaps):
        yield from deduce(stack[0], "hard")
    for _ in range(_BUDGET // board.count):
        position = stack.pop()
        yield from deduce(position, "medium")
        if position.empty:
            stack += map(position.copy, _choices(position, leaps))
        else:
            squares = [square for _, square in sorted(position.squares.items())]
            if not (yield from tour_fault(Tour(board, squares), problem)):
                found.append(tuple(squares))
        if not stack or len(found) >= most:
            return found[:most]
    return None


def _choices(position: Position, leaps: dict[int, int]) -> list[Entry]:
    """A few entries, of which every solution has exactly one."""
    reach = _reach(position, leaps)
    missing = [number for number in reach if number not in position.squares]
    once = twice = 0
    for number in missing:
        once, twice = once | reach[number], twice | once & reach[number]
    if not all(reach.values()) or once != position.empty or not missing:
        return []
    if any(ways.bit_count() < 2 for _, ways in position.ways()):
        return []
    for square in members(once & ~twice):
        return [(number, square) for number in missing if reach[number] >> square & 1]
    number = min(missing, key=lambda number: reach[number].bit_count())
    return [(number, square) for square in members(reach[number])]


def _reach(position: Position, leaps: dict[int, int]) -> dict[int, int]:
    """For each number, the squares that are the right number of moves from those on the board."""
    reach = dict.fromkeys(position.beside, position.empty)
    reach |= {number: 1 << square for number, square in position.squares.items()}
    numbers = [*reach, 1] if position.closed else list(reach)
    for order in (numbers, numbers[::-1]):
        for number, following in pairwise(order):
            onward = 0
            for leap, origins in leaps.items():
                leaving = reach[number] & origins
                onward |= leaving << leap if leap > 0 else leaving >> -leap
            reach[following] &= onward
    return reach


def _leaps(position: Position) -> dict[int, int]:
    """What a move can add to a square's index, with the squares from which it does."""
    leaps: dict[int, int] = defaultdict(int)
    for square, near in enumerate(position.near):
        for other in members(near):
            leaps[other - square] |= 1 << square
    return leaps

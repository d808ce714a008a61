"""A puzzle's solutions: by the rules as far as they go, and then by trial."""

from knights_tour.judge.checker import tour_fault
from knights_tour.model.problem import Problem
from knights_tour.model.tour import Tour
from knights_tour.model.work import Work
from knights_tour.puzzles.position import Position, members
from knights_tour.puzzles.rules import deduce

_BUDGET = 12_000  # squares, summed over the positions that are tried


def solutions(problem: Problem, most: int = 2) -> Work[list[tuple[int, ...]] | None]:
    """Up to `most` solutions, as squares in visiting order. None if the budget ends first."""
    board, stack = problem.board, [Position(problem)]
    found: list[tuple[int, ...]] = []
    yield from deduce(stack[0], "hard")
    for _ in range(_BUDGET // board.count):
        position = stack.pop()
        yield from deduce(position, "medium")
        if not position.empty:
            squares = [square for _, square in sorted(position.squares.items())]
            if not (yield from tour_fault(Tour(board, squares), problem)):
                found.append(tuple(squares))
        elif all(ways.bit_count() > 1 for _, ways in position.ways()):
            choices = list(position.places()) or [(1, position.empty)]
            number, places = min(choices, key=lambda choice: choice[1].bit_count())
            stack += [position.copy((number, square)) for square in members(places)]
        if not stack or len(found) >= most:
            return found[:most]
    return None

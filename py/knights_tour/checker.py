"""The judge of every tour. It trusts no solver, and shares no logic with one."""

from collections.abc import Sequence

from knights_tour.board import Board
from knights_tour.problem import Problem
from knights_tour.reason import Reason
from knights_tour.tour import Squares, Tour
from knights_tour.work import Work


def path_fault(board: Board, squares: Squares | Sequence[int]) -> Work[Reason | None]:
    """The first square that is wrongly reached; its number, from 1, is `values["move"]`."""
    seen: dict[int, int] = {}
    previous = -1
    for move, square in enumerate(map(int, squares), 1):
        if not 0 <= square < board.width * board.height:
            return Reason("fault.off-board", {"move": move})
        rows = abs(square // board.width - previous // board.width)
        columns = abs(square % board.width - previous % board.width)
        if square in board.holes:
            name = board.name(square)
            return Reason("fault.hole", {"move": move, "square": name}, (name,))
        if square in seen:
            name = board.name(square)
            values = {"move": move, "square": name, "earlier": seen[square]}
            return Reason("fault.repeat", values, (name,))
        if move > 1 and (rows, columns) not in ((1, 2), (2, 1)):
            origin, name = board.name(previous), board.name(square)
            values = {"move": move, "square": name, "previous": origin}
            return Reason("fault.jump", values, (origin, name))
        seen[square] = move
        previous = square
        if move % 4096 == 0:
            yield 0
    return None


def tour_fault(tour: Tour, problem: Problem) -> Work[Reason | None]:
    """What keeps the tour from being an answer to the problem."""
    board, squares = problem.board, tour.squares
    if fault := (yield from path_fault(board, squares)):
        return fault
    if len(squares) != board.count:
        return Reason("fault.short", {"visited": len(squares), "count": board.count})
    fixed = [*zip(problem.prefix, range(1, board.count + 1), strict=False), *problem.clues.items()]
    if problem.end is not None:
        fixed.append((problem.end, board.count))
    for square, move in fixed:
        if squares[move - 1] != square:
            name = board.name(square)
            return Reason("fault.condition", {"move": move, "square": name}, (name,))
    ends = [int(squares[-1]), int(squares[0])]
    if problem.closed and (len(squares) < 3 or (yield from path_fault(board, ends))):
        return Reason("fault.not-closed", squares=tuple(board.names(ends)))
    return None

"""Setting a puzzle: take a random tour, and rub out numbers that the rules can put back."""

from itertools import count

from knights_tour.model.board import Board
from knights_tour.model.problem import Problem
from knights_tour.model.work import Work
from knights_tour.puzzles.position import Position
from knights_tour.puzzles.rules import deduce
from knights_tour.styles.chance import Chance, pick, shuffled
from knights_tour.styles.paths import some_paths

_STIRS = 4  # reversals of a tour's tail for each square, which wipe out Warnsdorff's pattern
_EASY_BLANKS = 57  # per cent; with fewer clues a beginner must hunt for the next entry
_SUPPOSED = 12  # squares for each clue that a hard puzzle loses beyond a medium one


def set_puzzle(board: Board, level: str, chance: Chance) -> Work[tuple[list[int], Position]]:
    """A tour, and clues from which this level's rules find it and the level's below do not."""
    while True:
        tour = yield from _random_tour(board, chance)
        clues = Position(Problem(board, tuple(tour)))
        if level == "easy":
            yield from _thin(clues, "easy", chance, board.count * _EASY_BLANKS // 100)
            fits = True
        else:
            yield from _thin(clues, "medium", chance, board.count)
            if level == "hard":
                yield from _thin(clues, "hard", chance, board.count // _SUPPOSED)
            fits = not (yield from deduce(clues.copy(), "medium" if level == "hard" else "easy"))
        if fits and len(clues.squares) <= board.count // 2:
            return tour, clues


def _random_tour(board: Board, chance: Chance) -> Work[list[int]]:
    near = {square: board.neighbours(square) for square in board.squares()}
    starts = [square for square in near if board.count % 2 == 0 or board.is_dark(square)]
    while True:
        tours = count()
        for path in some_paths(near, pick(starts, chance), near, chance):
            if isinstance(path, int):
                yield path
            elif next(tours) == _STIRS * board.count:
                return path


def _thin(clues: Position, level: str, chance: Chance, most: int) -> Work[None]:
    """Rub out up to `most` numbers, but never the first or the last."""
    least = len(clues.squares) - most
    for number in shuffled(sorted(clues.squares)[1:-1], chance):
        square = clues.squares[number]
        clues.erase(number)
        if not (yield from deduce(clues.copy(), level, goal=number)):
            clues.write(number, square)
        if len(clues.squares) == least:
            return

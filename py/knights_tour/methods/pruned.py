"""The textbook's search, turning back as soon as a branch is certain to fail.

A tour enters and leaves every square but its last, so a free square with only one way in must be
the last. There is room for one such square, of the right colour, and in a closed tour for none.
Only branches without a tour are cut, so the first tour is the one that backtracking finds.
"""

from typing import NamedTuple, Self

from knights_tour.methods.backtracking import Backtracking
from knights_tour.methods.tables import table
from knights_tour.options import Options
from knights_tour.problem import Problem


class Cut(NamedTuple):
    """Why the current branch holds no tour."""

    kind: str
    squares: tuple[int, ...]


class Pruned(Backtracking):
    def __init__(self, problem: Problem, options: Options) -> None:
        super().__init__(problem, options)
        board, path = problem.board, self.path
        # A square's ways are its neighbours that are free, or an open end of the path.
        shut = set(path[1:-1] if problem.closed else path[:-1])
        self.ways = table(board.area, lambda s: len(set(board.neighbours(s)) - shut))
        suspects = {near for square in shut | board.holes for near in board.neighbours(square)}
        # The free squares with fewer than two ways.
        self.tight = {square for square in suspects if self.free[square] and self.ways[square] < 2}
        self.ends_dark = board.is_dark(path[0]) == (board.count % 2 == 1)
        self.cut: Cut | None = None

    def default_budget(self) -> int:
        """Beyond 10×10 or so, the cut-offs come too late to save some starts."""
        return 20_000_000

    def take_steps(self, steps: int) -> None:
        for _ in range(steps):
            square = next(filter(self.free.__getitem__, self.stack[-1]), None)
            if square is not None:
                self._place(square)
            elif len(self.stack) > 1:
                self._take_back()
            else:
                self.exhaust()
            if self.status is not None:
                return

    def _place(self, square: int) -> None:
        self.steps += 1
        self.free[square] = False
        self.tight.discard(square)
        self._count_ways(-1)
        self.path.append(square)
        self.visits[square] += 1
        self.entered[len(self.path)][square] = self.steps
        self.cut = self._find_cut()
        self.stack.append(iter(() if self.cut else self.neighbours[square]))
        if self.is_complete():
            self.succeed()

    def _take_back(self) -> None:
        self.steps += 1
        self.stack.pop()
        self.free[self.path.pop()] = True
        self._count_ways(+1)
        self.cut = None

    def _count_ways(self, change: int) -> None:
        """The knight leaves the path's last square (-1), or comes back to it (+1)."""
        ways, free, tight = self.ways, self.free, self.tight
        if self.problem.closed and len(self.path) == 1:
            change = 0  # the start stays open, for the way home
        for square in self.neighbours[self.path[-1]]:
            ways[square] += change
            if free[square] and ways[square] < 2:
                tight.add(square)
            else:
                tight.discard(square)

    def _find_cut(self) -> Cut | None:
        board, tight = self.problem.board, sorted(self.tight)
        if len(self.path) == board.count:
            return None
        for square in tight:
            if not self.ways[square]:
                return Cut("unreachable", (square,))
        if self.problem.closed:
            if not any(self.free[square] for square in self.neighbours[self.path[0]]):
                return Cut("no-way-home", (self.path[0],))
            return Cut("dead-end", (tight[0],)) if tight else None
        if len(tight) > 1:
            return Cut("two-ends", tuple(tight[:2]))
        if tight and board.is_dark(tight[0]) != self.ends_dark:
            return Cut("colour", (tight[0],))
        return None

    def copy(self) -> Self:
        twin = super().copy()
        twin.ways, twin.tight = self.ways.copy(), self.tight.copy()
        return twin

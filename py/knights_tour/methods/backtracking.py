"""The textbook's search.

Take the first move that reaches an empty square. At a dead end, step back and try the next move.
A full board is a tour. Back at the start with every move tried, there is none.
"""

from copy import copy
from typing import Self

from knights_tour.methods.search import Search
from knights_tour.methods.tables import Table, copy_deeply, table
from knights_tour.options import Options
from knights_tour.problem import Problem
from knights_tour.reason import Reason
from knights_tour.result import Status


class Backtracking(Search):
    keywords = ("order",)

    def __init__(self, problem: Problem, options: Options) -> None:
        super().__init__(problem, options)
        board, order, taken = problem.board, options.moves, set(self.path)
        self.neighbours = table(board.area, lambda square: board.neighbours(square, order))
        self.free = table(board.area, lambda square: square not in taken)
        # The recursion, unrolled: for each square of the path, the moves not yet tried from it.
        self.stack = [iter(self.neighbours[self.path[-1]])]
        # For those who watch: how often each square was entered, and when at each depth.
        self.visits = table(board.area, lambda square: int(square in taken))
        self.entered: Table[dict[int, int]] = table(board.count + 1, lambda _: {})
        if self.is_complete():
            self.succeed()

    def take_steps(self, steps: int) -> None:
        path, stack, free, neighbours = self.path, self.stack, self.free, self.neighbours
        visits, entered, full = self.visits, self.entered, self.problem.board.count
        depth, step = len(path), self.steps
        untried = stack.pop()
        for step in range(self.steps + 1, self.steps + steps + 1):
            for square in untried:
                if free[square]:
                    break
            else:
                if not stack:
                    step -= 1
                    self.exhaust()
                    break
                free[path.pop()] = True
                untried = stack.pop()
                depth -= 1
                continue
            free[square] = False
            path.append(square)
            stack.append(untried)
            untried = iter(neighbours[square])
            depth += 1
            visits[square] += 1
            entered[depth][square] = step
            if depth == full and self.is_complete():
                self.succeed()
                break
        stack.append(untried)
        self.steps = step

    def exhaust(self) -> None:
        """Every move from the start has been tried, which proves that there is no tour."""
        kind = "-prefix" if len(self.path) > 1 else "-closed" if self.problem.closed else ""
        name = self.problem.board.name(self.path[-1])
        self.fail(Status.IMPOSSIBLE, Reason("search.exhausted" + kind, {"square": name}, (name,)))

    def copy(self) -> Self:
        twin = super().copy()
        twin.free, twin.visits = self.free.copy(), self.visits.copy()
        twin.stack = [copy(untried) for untried in self.stack]
        twin.entered = copy_deeply(self.entered)
        return twin

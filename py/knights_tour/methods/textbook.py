"""The search as a textbook writes it. The page shows `visit` beside its call stack."""

from collections.abc import Sequence

Pair = tuple[int, int]


def search(board: dict[Pair, int], start: Pair, moves: Sequence[Pair]) -> bool:
    """Number the squares of a board, given as `{(i, j): 0}`, along its first tour."""

    def visit(i: int, j: int, n: int) -> bool:
        board[i, j] = n
        if n == len(board):
            return True
        for di, dj in moves:
            free = board.get((i + di, j + dj)) == 0
            if free and visit(i + di, j + dj, n + 1):
                return True
        board[i, j] = 0
        return False

    return visit(*start, 1)

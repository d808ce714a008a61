"""The search as a textbook writes it. The page shows `visit` beside its call stack."""

from collections.abc import Sequence


def visit(board: list[list[int]], i: int, j: int, n: int, moves: Sequence[tuple[int, int]]) -> bool:
    board[i][j] = n
    if all(map(all, board)):
        return True
    for di, dj in moves:
        inside = 0 <= i + di < len(board) and 0 <= j + dj < len(board[0])
        if inside and board[i + di][j + dj] == 0 and visit(board, i + di, j + dj, n + 1, moves):
            return True
    board[i][j] = 0
    return False

"""A finished tour."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, TypeAlias

from knights_tour.board import Board

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Signed 32-bit squares in visiting order. Small tours do without numpy.
Squares: TypeAlias = "array[int] | NDArray[np.int32]"

_CHUNK = 1 << 20


class Tour:
    """Every square of a board, in the order the knight visits them."""

    def __init__(self, board: Board, squares: Squares | list[int]) -> None:
        self.board = board
        self.squares: Squares = array("i", squares) if isinstance(squares, list) else squares

    def __len__(self) -> int:
        return len(self.squares)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tour):
            return NotImplemented
        return self.board == other.board and self.squares.tobytes() == other.squares.tobytes()

    def __repr__(self) -> str:
        first, last = self.board.names((int(self.squares[0]), int(self.squares[-1])))
        kind = "closed" if self.closed else "open"
        return f"<Tour of {self.board.label}, {kind}, {first} to {last}>"

    @property
    def closed(self) -> bool:
        """Whether the last square is a knight's move from the first."""
        return len(self) > 2 and self.board.joins(int(self.squares[0]), int(self.squares[-1]))

    def names(self) -> list[str]:
        return self.board.names(self.squares.tolist())

    def matrix(self) -> NDArray[np.int32]:
        """The textbook's matrix: move numbers from 1, top row first, -1 for a hole."""
        import numpy as np

        squares = np.asarray(self.squares)
        numbers = np.full(self.board.area, -1, np.int32)
        for at in range(0, len(squares), _CHUNK):
            chunk = squares[at : at + _CHUNK]
            numbers[chunk] = np.arange(at + 1, at + 1 + len(chunk), dtype=np.int32)
        return numbers.reshape(self.board.height, self.board.width)

"""The move number of every square, which the matrices and the largest pictures are made from."""

from array import array
from collections.abc import Generator

from knights_tour.tour import Squares, Tour
from knights_tour.work import SMALL

HOLE = -1
_CHUNK = 1 << 17


def numbering(tour: Tour) -> Generator[tuple[bytes, float], None, Squares]:
    """`Tour.matrix()` in one row, made between empty chunks, and without numpy if small."""
    if tour.board.area <= SMALL:
        small = array("i", [HOLE]) * tour.board.area
        for number, square in enumerate(tour.squares, 1):
            small[square] = number
        return small
    import numpy as np

    squares = np.asarray(tour.squares)
    numbers = np.empty(tour.board.area, np.int32)
    numbers[list(tour.board.holes)] = HOLE
    for at in range(0, len(squares), _CHUNK):
        chunk = squares[at : at + _CHUNK]
        numbers[chunk] = np.arange(at + 1, at + 1 + len(chunk), dtype=np.int32)
        yield b"", 0.0
    return numbers

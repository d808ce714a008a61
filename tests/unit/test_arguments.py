"""Names, sizes and the keywords of `solve`."""

import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import knights_tour as kt
from knights_tour import names


def test_squares_follow_the_textbook():
    assert divmod(names.parse_square(" A 3 ", 8, 8), 8) == (5, 0)
    assert [names.file_name(j) for j in (0, 25, 26, 27, 701, 702)] == [
        *("a", "z", "aa", "ab", "zz", "aaa")
    ]


def test_names_round_trip():
    dice = random.Random(0)
    for _ in range(2000):
        size = dice.randint(1, 10 ** dice.randint(1, 6)), dice.randint(1, 100)
        square = dice.randrange(size[0] * size[1])
        assert names.parse_square(names.square_name(square, *size), *size) == square
        assert names.parse_size(names.size_name(*size)) == size


@pytest.mark.parametrize("size", [6, "6", "6x6", " 6 × 6 ", "6X6", (6, 6), [6, 6], np.int64(6)])
def test_sizes_are_read_in_every_form(size):
    assert kt.solve(size, method=" Warnsdorff ").tour.matrix().shape == (6, 6)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"size": 0}, "at least one square"),
        ({"size": "8x"}, "“8x” is not a board size"),
        ({"size": 8.5}, "“8.5” is not a board size"),
        ({"size": True}, "“True” is not a board size"),
        ({"size": (8, 8, 8)}, "is not a board size"),
        ({"size": "9" * 5000}, "is not a board size"),
        ({"size": 10_001}, "the limit is 100,000,000"),
        ({"start": "z99"}, "z99 is not on the 8×8 board"),
        ({"start": "a0"}, "a0 is not on"),
        ({"start": "3a"}, "“3a” is not a square"),
        ({"method": "<b>"}, "“<b>” is not a method"),
        ({"method": "pruned", "order": "0123"}, "each of the digits"),
        ({"method": "warnsdorff", "ties": "luck"}, "“luck” is not a tie-break"),
        ({"order": "76543210"}, "does not take order"),
        ({"method": "pruned", "repair": False}, "does not take repair"),
        ({"method": "backtracking", "seed": 1}, "does not take seed"),
        ({"method": "warnsdorff", "end": "h1"}, "does not take end"),
        ({"method": "warnsdorff", "clues": {"c3": 9}}, "does not take clues"),
        ({"max_steps": -1}, "max_steps takes a whole number"),
        ({"closed": "no"}, "closed is either on"),
        ({"holes": 3}, "holes takes a list"),
        ({"start": "c3", "holes": ["c3"]}, "c3 is a hole"),
        ({"prefix": ["a1", "a2"]}, "a1 to a2 is not a knight’s move"),
        ({"prefix": ["a1", "b3", "a1"]}, "visit a1 twice"),
        ({"prefix": ["a1"], "start": "b1"}, "The start is b1"),
        ({"clues": {"c3": 9, "d4": 9}}, "c3 and d4 cannot both be move 9"),
        ({"clues": {"c3": 65}}, "The clue on c3"),
        ({"size": 2000, "method": "pruned", "holes": "c3,d3"}, "needs its start"),
        ({"start": "a1", "end": "a1"}, "a1 cannot be both"),
    ],
)
def test_bad_arguments_name_their_cause(keywords, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        kt.solve(**{"size": 8, **keywords})
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("size", [8, 100])
def test_numpy_takes_the_squares_without_a_copy(size):
    squares = kt.solve(size).tour.squares
    assert np.asarray(squares).dtype == np.int32
    assert np.shares_memory(np.asarray(squares), np.asarray(squares))


def test_a_small_tour_needs_no_numpy():
    program = (
        "import sys, knights_tour as kt\n"
        "for method in ('auto', 'warnsdorff', 'pruned'):\n"
        "    assert kt.check(' '.join(kt.solve(8, method=method).tour.names())).verdict == 'tour'\n"
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"

"""The rules that a person solves by. Each gives entries that every solution has.

A rule reads only the numbers on the board, and a correct entry never spoils a deduction. So
whatever order a player works in, the same rules finish the puzzle.
"""

from collections.abc import Iterator
from typing import NamedTuple

from knights_tour.model.work import Work
from knights_tour.puzzles.position import Entry, Position, members

LONGEST_GAP = 3  # missing numbers in a row, whose routes a person can still list
LONGEST_CHAIN = 2  # forced entries between a supposition and its contradiction
_MOST_SQUARES = 100  # on a larger board there are too many suppositions to try


def only_squares(position: Position) -> Iterator[Entry]:
    """A number goes on the only empty square that is a move from the numbers beside it."""
    for number, places in position.places():
        if places.bit_count() == 1:
            yield number, places.bit_length() - 1


def two_ways(position: Position) -> Iterator[Entry]:
    """A square with only two ways in and out uses both, so it takes the number that they want."""
    for square, ways in position.ways():
        if ways.bit_count() == 2:
            filled = members(ways & ~position.empty)
            wanted = [position.wants(position.numbers[way]) for way in filled]
            if wanted and len(common := [n for n in wanted[0] if n in wanted[-1]]) == 1:
                yield common[0], square


def short_routes(position: Position) -> Iterator[Entry]:
    """A number in a short gap goes where every route across the gap puts it."""
    for gap in gaps(position):
        found = routes(position, gap)
        for at, number in enumerate(gap[1:-1]):
            if len({route[at] for route in found}) == 1:
                yield number, found[0][at]


def gaps(position: Position) -> list[list[int]]:
    """The short runs of missing numbers, each with the number at either end."""
    found, count = [], position.board.count
    for first in sorted(position.squares):
        gap = [first]
        for number in range(first, first + LONGEST_GAP + 1):
            gap.append(number % count + 1 if position.closed else number + 1)
            if gap[-1] in position.squares:
                found.append(gap)
                break
    return [gap for gap in found if len(gap) > 3]  # a gap of one is a case of `only_squares`


def routes(position: Position, gap: list[int]) -> list[list[int]]:
    """Every way to put a gap's missing numbers on empty squares."""
    near, paths = position.near, [[position.squares[gap[0]]]]
    last = position.empty & near[position.squares[gap[-1]]]
    for allowed in [position.empty] * (len(gap) - 3) + [last]:
        paths = [
            [*path, square]
            for path in paths
            for square in members(near[path[-1]] & allowed)
            if square not in path
        ]
    return [path[1:] for path in paths]


class Refutation(NamedTuple):
    """An entry, proven by supposing that its number is on the only other square open to it."""

    entry: Entry
    chain: tuple[Entry, ...]  # the supposition, and the entries that it forces
    homeless: int | None = None  # then either this number has no square,
    stranded: int | None = None  # or this square lacks a way in or out


def refute(position: Position, longest: int = LONGEST_CHAIN) -> Work[Refutation | None]:
    """The supposition that fails soonest, within `longest` entries by `only_squares`."""
    if position.board.count > _MOST_SQUARES:
        return None
    trials: list[tuple[Entry, tuple[Entry, ...]]] = []
    for number, places in position.places():
        if places.bit_count() == 2:
            one, other = ((number, square) for square in members(places))
            trials += [(one, (other,)), (other, (one,))]
    seen = set()
    for entry, chain in trials:  # it grows as it is read, so short chains come first
        yield 1
        supposed, forced = position.copy(*chain), []
        for number, places in supposed.places():
            if not places:
                return Refutation(entry, chain, homeless=number)
            if places.bit_count() == 1:
                forced.append((number, places.bit_length() - 1))
        for square, ways in supposed.ways():
            if ways.bit_count() < 2:
                return Refutation(entry, chain, stranded=square)
        for more in forced if len(chain) <= longest else ():
            if (key := (chain[0], frozenset((*chain, more)))) not in seen:
                seen.add(key)
                trials.append((entry, (*chain, more)))
    return None


def deduce(position: Position, level: str, goal: int | None = None) -> Work[bool]:
    """Write what a level's rules give. Whether that fills the board, or reaches a `goal` number."""
    rules = [only_squares] if level == "easy" else [only_squares, two_ways, short_routes]
    while position.empty and goal not in position.squares:
        yield 1
        before = position.empty
        for rule in rules:
            for entry in rule(position):
                position.write(*entry)
            if position.empty != before:
                break
        else:
            if level != "hard" or not (refutation := (yield from refute(position))):
                return False
            position.write(*refutation.entry)
    return True

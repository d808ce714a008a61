"""The search under clues: which squares can still hold each move number?

A set of squares is an int, one bit a square, so one shift makes a move from all of them.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from knights_tour.exact.cover import Cover
from knights_tour.exact.forcing import Conflict
from knights_tour.names import MOVES
from knights_tour.work import Work

_FIRST_CUT_OFF = 12  # dead ends before the first restart
_STEP = 256  # numbers handled in a step


class Numbering:
    """`places[k]` is the set of squares on which the path may stand after k moves."""

    def __init__(self, cover: Cover, fixed: dict[int, int], length: int, random: Random) -> None:
        self.cover, self.forcing, self.random = cover, cover.forcing, random
        graph = self.forcing.graph
        self.squares = sum(1 << square for square in graph.squares)
        self.places = [1 << fixed[k] if k in fixed else self.squares for k in range(length)]
        self.repeats = length - len(graph.squares)  # a closed tour ends where it began
        self.blame = [1.0] * length
        jumps = [di * graph.board.width + dj for di, dj in MOVES if di > 0]
        self.origins = dict.fromkeys(jumps, 0)  # of the moves, by how far up the numbers they go
        for a in graph.squares:
            for b in graph.near[a]:
                if a < b and graph.is_square(b):
                    self.origins[b - a] |= 1 << a
        self.origins = {jump: origins for jump, origins in self.origins.items() if origins}

    def attempts(self) -> Iterator[Work[list[int] | bool]]:
        """Searches with ever later cut-offs. Each finds a path, or says if one may yet exist."""
        return (self._search(int(_FIRST_CUT_OFF * 1.2**attempt)) for attempt in count())

    def _search(self, cut_off: int) -> Work[list[int] | bool]:
        forcing = self.forcing
        forcing.retreat(0)
        places, k = self.places, 0
        untried: list[tuple[list[int], int, int]] = []  # the other side of each guess
        while cut_off:
            yield 1
            try:
                yield from self._narrow(places)
            except Conflict:
                if not untried:
                    return False
                self.blame[k] += 1
                cut_off -= 1
                places, k, square = untried.pop()
                places[k] ^= 1 << square
                forcing.retreat(len(untried))
                continue
            sizes = [place.bit_count() for place in places]
            if max(sizes) == 1:
                return [place.bit_length() - 1 for place in places]
            k, square = self._choose(places, sizes)
            untried.append((places, k, square))
            places = [*places[:k], 1 << square, *places[k + 1 :]]
            forcing.guesses.append(len(forcing.trail))
        return True

    def _choose(self, places: list[int], sizes: list[int]) -> tuple[int, int]:
        """The number with the fewest places, and its place with the fewest moves."""
        random, possible = self.random.random, self.forcing.possible
        ranks = [(size / self.blame[k], random(), k) for k, size in enumerate(sizes) if size > 1]
        k = min(ranks)[-1]
        return k, min(_members(places[k]), key=lambda s: len(possible[s]) + 2 * random())

    def _narrow(self, places: list[int]) -> Work[None]:
        """Let the numbers and the moves rule each other out until neither changes."""
        forcing = self.forcing
        while True:
            self._share_out(places)
            before, facts = places.copy(), len(forcing.trail)
            origins = self.origins.copy()
            for a, b in [forcing.ends(fact) for fact in forcing.trail if fact < 0]:
                if forcing.graph.is_square(b):
                    origins[b - a] &= ~(1 << a)
            yield from self._sweep(places, origins)
            places.reverse()
            try:
                used = yield from self._sweep(places, origins)
            finally:
                places.reverse()
            for jump in origins:
                for a in _members(origins[jump] & ~used[jump]):
                    forcing.add(~forcing.move(a, a + jump), ())
            yield from forcing.propagate()
            self._share_out(places)
            if places == before and facts == len(forcing.trail):
                return (yield from self.cover.repair())

    def _sweep(self, places: list[int], origins: dict[int, int]) -> Work[dict[int, int]]:
        """Keep each number's places a move from the last one's. Returns the moves that serve."""
        used = dict.fromkeys(origins, 0)
        for k in range(1, len(places)):
            here, there, reached = places[k - 1], places[k], 0
            for jump, origin in origins.items():
                up, down = here & origin & there >> jump, here >> jump & origin & there
                reached |= up << jump | down
                used[jump] |= up | down
            if not reached:
                self.blame[k] += 1
                raise Conflict(())
            places[k] = reached
            if k % _STEP == 0:
                yield 1
        yield 1
        return used

    def _share_out(self, places: list[int]) -> None:
        """Every square takes exactly one number."""
        numbers = range(self.repeats, len(places))
        taken = once = twice = 0
        for k in numbers:
            place = places[k]
            if place.bit_count() == 1:
                if place & taken:
                    raise Conflict(())
                taken |= place
            twice |= once & place
            once |= place
        if once != self.squares:
            raise Conflict(())
        for k in numbers:
            if places[k].bit_count() > 1:
                only = places[k] & ~twice
                places[k] = only or places[k] & ~taken
                if only.bit_count() > 1 or not places[k]:
                    raise Conflict(())


def _members(squares: int) -> Iterator[int]:
    while squares:
        square = squares.bit_length() - 1
        squares ^= 1 << square
        yield square

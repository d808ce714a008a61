"""Under clues, three searches take turns, and the first to end gives the answer."""

from random import Random

from knights_tour.exact.balancing import balance
from knights_tour.exact.believing import Votes, believe
from knights_tour.exact.graph import Graph
from knights_tour.exact.numbering import Numbering, find_places
from knights_tour.exact.turns import race, within
from knights_tour.model.work import Work

_HEAD_START = 30  # steps, in which balancing often meets a few clues
_SMALL = 100  # squares, up to which the complete search is quick at any density

# The shares of the complete search, beliefs and balancing, by the least mean length of a leg.
_SHARES = {30: (1, 1, 6), 14: (1, 3, 3), 8: (1, 8, 1), 4.5: (1, 6, 0), 0: (1, 1, 0)}
_SMALL_SHARES = {7: (3, 1, 3), 0: (1, 1, 0)}


def numbered_path(graph: Graph, random: Random) -> Work[list[int] | None]:
    """A path that meets the clues. Only the complete search can end with None."""
    leg = graph.length / (len(graph.stops) or 1)
    table = _SMALL_SHARES if graph.length <= _SMALL else _SHARES
    shares = next(shares for least, shares in table.items() if leg >= least)
    balancing = balance(graph, random)
    if shares[-1] and (path := (yield from within(balancing, _HEAD_START))):
        return path
    places = yield from find_places(graph)
    if places is None:
        return (yield from balancing)
    if not all(places):
        return None
    votes: Votes = {}
    searches: list[Work[list[int] | None]] = [
        Numbering(graph, votes).search(places),
        believe(graph, places, votes, random),
        balancing,
    ]
    return (yield from race(dict(zip(searches, shares, strict=True))))

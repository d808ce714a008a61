"""Under clues, three searches take turns, and the first to end gives the answer."""

from random import Random

from knights_tour.exact.balancing import balance
from knights_tour.exact.believing import Votes, believe
from knights_tour.exact.graph import Graph
from knights_tour.exact.numbering import Numbering, find_places
from knights_tour.exact.turns import race, within
from knights_tour.model.work import Work

_HEAD_START = 30  # steps, in which balancing meets two or three clues
_FEW_SQUARES = 100  # up to here, a proof that there is no path is likely to be short


def numbered_path(graph: Graph, random: Random) -> Work[list[int] | None]:
    """A path that meets the clues. Only the complete search can end with None."""
    leg = graph.length / (len(graph.stops) or 1)  # the mean length
    balancing = balance(graph, random)
    if leg > 14 and (path := (yield from within(balancing, _HEAD_START))):
        return path
    places = yield from find_places(graph)
    if places is None:
        return (yield from balancing)
    if not all(places):
        return None
    for_balancing = 6 if leg > 30 else 3 if leg > 14 else 1 if leg > 8 else 0
    for_numbering = 6 if graph.length <= _FEW_SQUARES else 5 if leg < 4.5 else 1
    votes: Votes = {}
    shares: dict[Work[list[int] | None], int] = {
        Numbering(graph, votes).search(places): for_numbering,
        believe(graph, places, votes, random): 6 - min(for_balancing, 5),
        balancing: for_balancing,
    }
    return (yield from race(shares))

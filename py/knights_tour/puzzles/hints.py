"""The simplest deduction in a position, with the sentence that teaches it."""

from collections.abc import Iterable
from dataclasses import dataclass

from knights_tour.model.problem import Problem
from knights_tour.model.reason import Reason
from knights_tour.model.work import Work
from knights_tour.puzzles import rules
from knights_tour.puzzles.position import Position, members


@dataclass(frozen=True)
class Hint:
    square: int
    number: int
    reason: Reason  # its squares begin with the hint's own


def next_step(problem: Problem) -> Work[Hint | None]:
    """An entry that every solution has, or None if the rules find none."""
    position = Position(problem)
    yield 1
    if entries := list(rules.only_squares(position)):
        return _only_square(position, *max(entries, key=lambda e: len(position.anchors(e[0]))))
    for entry in rules.two_ways(position):
        return _two_ways(position, *entry)
    yield 1
    gaps = rules.gaps(position)
    if hints := [_short_route(position, gaps, *entry) for entry in rules.short_routes(position)]:
        return min(hints, key=lambda hint: len(hint.reason.squares))
    # A number written on a square that a chain would strand puts the contradiction an entry later.
    refutation = yield from rules.refute(position, rules.LONGEST_CHAIN + 1)
    return _supposition(position, refutation) if refutation else None


def _only_square(position: Position, number: int, square: int) -> Hint:
    anchors = position.anchors(number)
    code = "deduction.between" if len(anchors) == 2 else "deduction.only-exit"
    lit = [position.squares[anchor] for anchor in anchors]
    return _hint(position, number, square, code, lit, before=anchors[0], after=anchors[-1])


def _two_ways(position: Position, number: int, square: int) -> Hint:
    ways = list(members(dict(position.ways())[square]))
    ways.sort(key=lambda way: position.numbers.get(way, position.board.area + 1))
    before, after = map(position.numbers.get, ways)
    code = "deduction.two-numbers" if after else "deduction.two-ways"
    values = {"before": before, "after": after} if after else {"before": before}
    other = position.board.name(ways[1])
    return _hint(position, number, square, code, ways, other=other, **values)


def _short_route(position: Position, gaps: list[list[int]], number: int, square: int) -> Hint:
    gap = next(gap for gap in gaps if number in gap)
    routes = rules.routes(position, gap)
    code = "deduction.one-route" if len(routes) == 1 else "deduction.every-route"
    lit = [position.squares[gap[0]], position.squares[gap[-1]]]
    lit += [step for route in routes for step in route]
    named = ["–".join(position.board.names(route)) for route in routes]
    values = {"before": gap[0], "after": gap[-1], "moves": len(gap) - 1, "routes": named}
    return _hint(position, number, square, code, lit, **values)


def _supposition(position: Position, refutation: rules.Refutation) -> Hint:
    (number, square), chain, homeless, stranded = refutation
    name, supposed = position.board.name, position.copy(*chain)
    values: dict[str, object] = {"other": name(chain[0][1])}
    values["chain"] = [f"{forced}\u00a0→\u00a0{name(place)}" for forced, place in chain[1:]]
    lit, argued = [place for _, place in chain], [forced for forced, _ in chain]
    if homeless is not None:
        code = "deduction.chain-homeless" if chain[1:] else "deduction.homeless"
        values["homeless"] = homeless
        argued.append(homeless)
    elif stranded is not None:
        code = "deduction.chain-stranded" if chain[1:] else "deduction.stranded"
        values["stranded"] = name(stranded)
        lit.append(stranded)
    lit += [supposed.squares[anchor] for each in argued for anchor in supposed.anchors(each)]
    return _hint(position, number, square, code, lit, **values)


def _hint(
    position: Position, number: int, square: int, code: str, lit: Iterable[int], **values: object
) -> Hint:
    names = tuple(position.board.names(dict.fromkeys((square, *lit))))
    return Hint(
        square, number, Reason(code, {"number": number, "square": names[0], **values}, names)
    )

"""The step that a search will take next: a sentence's code and values, and marks for the board."""

from knights_tour.methods.backtracking import Backtracking
from knights_tour.methods.pruned import Pruned
from knights_tour.methods.warnsdorff import Warnsdorff
from worker.job import Message
from worker.timeline import Replay, Timeline

Mark = tuple[str, int, str]  # a kind, a square, a label
_TAIL = 400  # squares of a tail that are shown


def decision(timeline: Timeline | Replay) -> Message:
    search, (path, length) = timeline.search, timeline.path
    if timeline.ended or not length:
        return _say(timeline.report()["status"] or "unknown")
    if isinstance(search, Backtracking):
        return _backtracking(search)
    if isinstance(search, Warnsdorff):
        return _repair(search) or _warnsdorff(search)
    if length == len(path):
        return _say("silent" if isinstance(timeline, Timeline) else "unknown")
    target = int(path[length])
    return _say("known", [("target", target, "")], target, to=timeline.board.name(target))


def _say(
    code: str, marks: list[Mark] | None = None, target: int | None = None, **values: object
) -> Message:
    return {"code": "narration." + code, "values": values, "marks": marks or [], "target": target}


def _backtracking(search: Backtracking) -> Message:
    board, cells = search.problem.board, search.cells
    here = cells[search.path[-1]]
    name = board.name(here.square)
    if isinstance(search, Pruned) and search.cut:
        culprits = board.names(search.cut.squares)
        lit = [("proof", square, "") for square in search.cut.squares]
        return _say("cut-" + search.cut.kind, lit, square=culprits[0], other=culprits[-1])
    tried = {move.to.square for move in cells.moves(here) if move.step > here.via.step}
    kinds, marks, target, chosen = ["off"] * 8, [], None, None
    for move in search.options.moves:
        square = board.target(here.square, move)
        if square is not None:
            kind = "blocked" if cells[square].number else "tried" if square in tried else "waiting"
            if kind == "waiting" and target is None:
                kind, target, chosen = "next", square, move
            kinds[move] = kind
            marks.append((kind, square, str(move)))
    if target is not None:
        code = "retry" if tried else "place"
        found = _say(code, marks, target, square=name, move=chosen, to=board.name(target))
    elif len(search.path) == len(search.problem.prefix):
        found = _say("spent-start", marks, square=name)
    else:
        code = "unclosed" if len(search.path) == board.count else "spent" if tried else "dead-end"
        found = _say(code, marks, square=name, to=board.name(search.path[-2]))
    return found | {"moves": kinds}


def _repair(search: Warnsdorff) -> Message | None:
    board, path = search.problem.board, search.path
    if search.pivots:
        pivot, count = search.pivots[0], len(path) - search.pivots[0] - 1
        square, joint, end = board.names((path[-1], path[pivot], path[pivot + 1]))
        marks: list[Mark] = [("pivot", path[pivot], ""), ("target", path[pivot + 1], "")]
        found = _say("reverse", marks, square=square, pivot=joint, to=end, count=count)
        return found | {"tail": [*path[pivot + 1 :][-_TAIL:], path[pivot]]}
    if search.retreat:
        tail = path[-min(search.retreat, _TAIL) - 1 :]
        return _say("retreat", count=search.retreat) | {"tail": list(tail)}
    return None


def _warnsdorff(search: Warnsdorff) -> Message:
    counts, candidates = search.exits.counts, search.exits.free_around(search.path[-1])
    target = search.choice(search.path[-1]) if search.detour is None else search.detour
    tied = [square for square in candidates if counts[square] == counts[target]]
    best = [square for square in tied if search.tie_break(square) == search.tie_break(target)]
    if search.detour is not None:
        code = "detour"
    elif len(tied) == 1:
        code = "fewest" if len(candidates) > 1 else "only"
    else:
        code = "tie-" + (search.options.ties if len(best) == 1 else "order")
    marks = [("next" if s == target else "waiting", s, str(counts[s])) for s in candidates]
    board = search.problem.board
    values = {"to": board.name(target), "exits": counts[target], "tied": board.names(tied)}
    return _say(code, marks, target, **values)

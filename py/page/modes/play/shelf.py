"""What Play keeps on the device: the games in hand, and the wins.

Each game and each win is stored under a key of its own. So tabs with different games never
write over each other, and damage loses one thing.
"""

import json

from page.modes.play import ladder
from page.state import keys
from page.state.model import State
from page.state.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from knights_tour.portable.protocol import Values

KEPT = 30  # games, besides the latest of each kind
KINDS = ("ladder", "daily", "puzzle", "free")
_GAME, _WON = "game.1.", "won.1."
_BOARD = ["mode", "ladder", "daily", "puzzle"] + keys.PROBLEM
_FIELDS = {"link": dict, "entries": str, "hints": int, "backs": int, "ending": str, "at": int}
_listed: "dict[str, tuple[str, Record | None]]" = {}  # so that a move need not parse every game


class Record:
    """One attempt at a board."""

    def __init__(self) -> None:
        self.link: Values = {}  # the board and, of a tour, the moves
        self.entries = ""  # of a puzzle, as clues are written but in the order of their making
        self.hints = self.backs = 0
        self.ending = ""  # "won", or "shown" once the solver has been asked to finish
        self.at = 0  # later is greater


def kind_of(link: "Values") -> str:
    return ([kind for kind in KINDS if kind in link] + ["free"])[0]


def board_of(settings: Settings) -> "Values":
    """The link without its moves. In a puzzle, opening moves are given like clues."""
    return settings.pick(_BOARD, but=["prefix"] * (settings.screen == "play"))


class Shelf:
    def __init__(self, state: State) -> None:
        self._state = state

    def record(self, settings: Settings) -> "Record | None":
        return _read(self._state.saved.get(_key(settings), ""))

    def keep(self, settings: Settings, record: Record) -> None:
        """Make this the latest game, and let the oldest go."""
        games = self._games()
        record.link = settings.pick(_BOARD + ["redo"])
        record.at = 1 + (games[0][1].at if games else 0)
        kinds = [kind_of(game.link) for _, game in games]
        for at in range(KEPT, len(games)):
            if kinds.index(kinds[at]) < at:
                self._write(games[at][0], "")
        self._write(_key(settings), json.dumps({name: getattr(record, name) for name in _FIELDS}))
        name = settings.get("ladder") or settings.get("daily")
        if record.ending == "won" and name:
            self._write(_WON + name, "1")

    def has_won(self, name: str) -> bool:
        """Of a board of the ladder, or a date."""
        return self._state.saved.get(_WON + name) == "1"

    def latest(self, kind: str = "") -> "Record | None":
        """Of one kind of game, or of any."""
        games = [game for _, game in self._games() if kind in ("", kind_of(game.link))]
        return games[0] if games else None

    def in_hand(self, kind: str = "") -> "Values | None":
        return _unfinished(self.latest(kind))

    def resumed(self, board: "Values") -> "Values":
        """A board as it was left, if its game is not over."""
        return _unfinished(self.record(Settings(board))) or board

    def daily(self, date: str) -> "Values | None":
        """The link of a day's puzzle, if it has been begun."""
        links = [game.link for _, game in self._games() if game.link.get("daily") == date]
        return links[0] if links else None

    def next_rung(self, after: int = -1) -> "Values | None":
        """The next board that is not won, going round."""
        count = len(ladder.NAMES)
        places = [(after + step) % count for step in range(1, count + 1)]
        left = [place for place in places if not self.has_won(ladder.NAMES[place])]
        return ladder.board(left[0]) if left else None

    def clear(self) -> None:
        for key in [key for key in self._state.saved if key.startswith((_GAME, _WON))]:
            self._write(key, "")

    def _games(self) -> "list[tuple[str, Record]]":
        """By key, the latest first."""
        games = []
        for key, text in self._state.saved.items():
            if key.startswith(_GAME):
                if key not in _listed or _listed[key][0] != text:
                    _listed[key] = text, _read(text)
                if game := _listed[key][1]:
                    games.append((key, game))
        return sorted(games, key=lambda pair: -pair[1].at)

    def _write(self, key: str, text: str) -> None:
        self._state.saved[key] = text
        self._state.effects.append(("save", key, text))


def _key(settings: Settings) -> str:
    board = board_of(settings)
    return _GAME + "&".join([f"{key}={board[key]}" for key in _BOARD[1:] if key in board])


def _unfinished(game: "Record | None") -> "Values | None":
    playable = game and not game.ending and not Settings(game.link).problems
    return game.link if game and playable else None


def _read(text: str) -> "Record | None":
    try:
        stored = json.loads(text)
    except ValueError:
        return None
    record = Record()
    for name, kind in _FIELDS.items():
        if type(stored) is not dict or type(stored.get(name)) is not kind:
            return None
        setattr(record, name, stored[name])
    whole = all(type(value) is str for value in record.link.values())
    return record if whole and record.link.get("mode") == "play" else None

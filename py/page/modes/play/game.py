"""What tours and puzzles share: the tally, the ending, and the way on to the next game."""

from knights_tour.portable import puzzles
from page.modes.play import ladder
from page.modes.play.shelf import Record, Shelf, board_of, kind_of
from page.state import keys
from page.state.model import Mode, State
from page.state.settings import Settings
from page.state.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from knights_tour.portable.protocol import Values
    from page.state.events import Event, Offer, Saying
    from page.state.model import Commands

_FREE = {"mode": "play", "size": "8x8"}


def moved_to(before: Settings, link: "Values") -> Settings:
    """Another game, with what the player has chosen for all of them."""
    return Settings(dict(before.pick(["method", "embed", "drill"]), **link))


def puzzle_like(settings: Settings) -> "Values":
    """The link for a new puzzle: of this size and level, as far as they are a puzzle's."""
    sized = settings.screen == "puzzle" and all(side in puzzles.SIDES for side in settings.size)
    level = settings.get("puzzle") if settings.get("puzzle") in puzzles.LEVELS else "easy"
    return {"mode": "play", "size": settings.get("size") if sized else "6x6", "puzzle": level}


class Game(Mode):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, run=False)
        self.record = Record()
        self.touched = False  # by the player, since it was opened
        self._unkept = False
        self._at_top = False  # of the ladder, with every board won

    @property
    def filled(self) -> int:
        """The squares that have a number."""
        raise NotImplementedError

    @property
    def is_empty(self) -> bool:
        """Of the player's moves."""
        raise NotImplementedError

    @property
    def can_undo(self) -> bool:
        raise NotImplementedError

    @property
    def can_redo(self) -> bool:
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        """Whether Next is all that is left to do."""
        return self.has_tour

    def recall(self, record: "Record | None") -> None:
        """Take up what the device has kept of this board."""
        raise NotImplementedError

    def tally(self, hints: int = 0, backs: int = 0, ending: str = "") -> None:
        """The player has done something. A game that has ended keeps its counts."""
        if not self.record.ending:
            self.record.hints += hints
            self.record.backs += backs
        self.record.ending = ending or self.record.ending
        self.touched = self._unkept = True

    def renew(self) -> bool:
        """Before a move or a hint: on the emptied board of an ended game, a new attempt begins."""
        if renewed := bool(self.record.ending and self.is_empty):
            self.record.hints, self.record.backs, self.record.ending = 0, 0, ""
        return renewed

    def follow(self, state: State) -> None:
        if self.has_tour and self.touched and not self.record.ending:
            self.tally(ending="won")
        if self._unkept:
            self._unkept = False
            Shelf(state).keep(self.settings, self.record)
        self._at_top = (
            self.has_tour and "ladder" in self.settings.values and not Shelf(state).next_rung()
        )

    def update(self, state: State, event: "Event") -> None:
        if event[0] == "game":
            self._open(state, self._chosen(Shelf(state), event[1], event[2]))
        else:
            super().update(state, event)

    def commands(self) -> "Commands":
        return {
            "next": lambda state: self._open(state, self._next(Shelf(state))),
            "new_puzzle": lambda state: self._open(state, puzzle_like(self.settings)),
            "share_result": self._share,
            "clear": self._clear_progress,
        }

    def goal(self) -> str:
        settings = self.settings
        ends = [t("play.goal-closed")] * settings.is_on("closed")
        ends += [t("play.goal-end", square=settings.get("end"))] * ("end" in settings.values)
        return " ".join(ends)

    def say_over(self, cheer: str) -> "Saying":
        """A finished board that came by a link has no ending here."""
        if self.record.ending == "shown":
            return "found", t("play.shown"), [(t("play.again"), ("press", "rewind"))]
        if self.record.ending != "won":
            return "found", cheer, ()
        share: Offer = (t("play.share"), ("press", "share_result"))
        return "found", " ".join([cheer, self._used()] + [t("ladder.top")] * self._at_top), [share]

    def title(self) -> str:
        settings, kind = self.settings, kind_of(self.settings.values)
        if kind == "ladder":
            number = ladder.NAMES.index(settings.get("ladder")) + 1
            return t("ladder.place", number=number, count=len(ladder.NAMES))
        if kind == "daily":
            return t("puzzle.of-day", date=settings.get("daily"))
        level = settings.get("puzzle")
        return settings.label + (" · " + t("level." + level) if level in puzzles.LEVELS else "")

    def _used(self) -> str:
        hints, backs = self.record.hints, self.record.backs
        return t("play.used", hints=hints, backs=backs) if hints or backs else t("play.unaided")

    def _share(self, state: State) -> None:
        words = " · ".join([t("app.name"), self.title()]) + "\n" + t("play.result")
        state.effects.append(("share", words + " " + self._used(), board_of(self.settings)))

    def _chosen(self, shelf: Shelf, kind: str, which: str) -> "Values":
        """`which` is a date, or a board of the ladder."""
        if kind == "daily":
            return shelf.daily(which) or {"mode": "play", "size": "6x6", "daily": which}
        if which:
            return ladder.board(ladder.NAMES.index(which))
        if kind == kind_of(self.settings.values):
            return self.settings.values
        if kind == "ladder":
            return shelf.in_hand(kind) or shelf.next_rung() or ladder.board(0)
        if kind == "free":
            return shelf.in_hand(kind) or _FREE
        last = shelf.latest(kind)
        return shelf.in_hand(kind) or puzzle_like(Settings(last.link) if last else self.settings)

    def _next(self, shelf: Shelf) -> "Values":
        """Up the ladder, or to a larger board, or else to a new puzzle."""
        settings, kind = self.settings, kind_of(self.settings.values)
        side = max(min(settings.size) + 1, 5)
        if kind == "free" and side * side <= keys.LIMITS["play"]:
            return {"mode": "play", "size": f"{side}x{side}", "start": "a1"}
        rung = kind == "ladder" and shelf.next_rung(ladder.NAMES.index(settings.get("ladder")))
        return rung or puzzle_like(self.settings)

    def _open(self, state: State, link: "Values") -> None:
        settings = moved_to(self.settings, link)
        if board_of(settings) != board_of(self.settings):
            state.show(Mode(settings, run=False))
            state.push = True

    def _clear_progress(self, state: State) -> None:
        Shelf(state).clear()
        state.show(Mode(moved_to(self.settings, ladder.board(0)), run=False))
        state.left = [mode for mode in state.left if mode.settings.mode != "play"]
        state.push, state.notice = True, {"code": "ladder.cleared", "values": {}}

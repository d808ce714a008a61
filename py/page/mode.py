"""What every mode is: it turns settings and input into requests, and replies into a view."""

from page import dom
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App
    from page.settings import Settings
    from page.status import Offer, Saying

# Reasons that hold whatever the start: against any tour, and against a closed one.
_TOURLESS = ["theorem." + name for name in ("one-wide", "two-wide", "3x3", "3x5", "3x6", "4x4")]
_TOURLESS.append("colour.count")
_UNCLOSABLE = ("colour.closed", "theorem.four-closed", "theorem.three-closed", "theorem.one-square")


class Mode:
    """A method named `do_NAME` answers the button or the key whose command is NAME."""

    running = False  # whether something is moving, or will as soon as the worker is up
    has_tour = False  # whether there is one to export

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def settings(self) -> "Settings":
        return self.app.settings

    def open(self, run: bool) -> None:
        """Start again from the settings."""
        raise NotImplementedError

    def resume(self) -> None:
        """Carry on with a new worker."""
        raise NotImplementedError

    def close(self) -> None:
        """Another mode, or other settings, are about to take over."""

    def ask(self, lane: str, request: "dict[str, Any]", data: "Any" = None) -> None:
        """Replace a lane's job. Replies go to the current mode, so no other may ask."""
        if self.app.mode is self:
            self.app.error = None if lane == "main" else self.app.error
            self.app.connection.send(lane, request, data)

    def reply(self, lane: str, body: "dict[str, Any]", buffers: "list[Any]") -> None:
        raise NotImplementedError

    def refuse(self, error: "dict[str, Any]") -> None:
        """The worker could not do what was asked."""
        self.running = False

    def render(self) -> "Saying":
        """Bring the mode's part of the page up to date, and say how things stand."""
        raise NotImplementedError

    def choose(self, square: int) -> None:
        """A square was clicked, tapped or entered."""
        if square in self.settings.holes:
            self.app.status.notice(t("problem.on-hole", square=self.settings.name(square)))
        else:
            self.app.change({"start": self.settings.name(square)}, run=True)

    def grab(self, square: int) -> bool:
        """Whether a drag from this square is the mode's own."""
        return False

    def drop(self, square: "int | None") -> None:
        """The mode's own drag has ended here."""

    def render_run(self, running: bool) -> None:
        dom.write("run-label", t("transport.pause" if running else "transport.run"))
        dom.put("run", "data-icon", "pause" if running else "run")

    def conditions(self) -> list[tuple[str, int, str]]:
        """Marks for the end square, and for the clues that the knight has not reached."""
        end, numbers = self.settings.square("end"), self.app.board.scene.numbers
        marks = [("clue", s, str(n)) for s, n in self.settings.clues if s not in numbers]
        return marks + [("end", end, "")] if end is not None else marks

    def proof(self, reason: "dict[str, Any] | None") -> list[tuple[str, int, str]]:
        names = reason["squares"] if reason else ()
        return [("proof", self.settings.parse(name), "") for name in names]

    def offer(self, code: str, changes: dict[str, str], **values: object) -> "Offer":
        return t("offer." + code, **values), lambda: self.app.change(changes, run=True)

    def ways_out(self, reason: "dict[str, Any]", keep_path: bool = False) -> "list[Offer]":
        """What to try when there is no tour: one condition fewer, or another board."""
        settings, code, offers = self.settings, reason["code"], []
        has = settings.get
        unclosable = code in _UNCLOSABLE
        boardwide = unclosable or code in _TOURLESS
        if has("prefix") and not (boardwide or keep_path):
            offers.append(self.offer("no-prefix", {"prefix": "", "redo": ""}))
        if has("closed") and (unclosable or not boardwide):
            offers.append(self.offer("open", {"closed": ""}))
        for key in ("end", "clues"):
            if has(key) and not boardwide:
                offers.append(self.offer("no-" + key, {key: ""}))
        if has("holes"):
            if has("start") and not (boardwide or has("closed")):
                offers.append(self.offer("any-start", {"start": ""}))
            offers.append(self.offer("no-holes", {"holes": ""}))
        elif not offers and settings.get("start") != "a1" and not boardwide:
            offers.append(self.offer("start", {"start": "a1"}, square="a1"))
        return offers or [self.offer("size", {"size": "8x8", "start": "a1"})]

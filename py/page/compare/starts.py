"""A map of all starts: each square coloured by what the chosen method costs from there."""

from math import log

from page import dom, text
from page.mode import Mode
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App
    from page.status import Saying

_KINDS = ("found", "estimate", "more", "gave-up", "impossible")
_PREFIXES = {"found": "", "estimate": "≈", "more": ">"}


class Starts(Mode):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._costs: dict[int, tuple[str, int]] = {}  # by square: a kind, and placements
        self._drawn: object = None

    def open(self, run: bool) -> None:
        self.app.board.set_up(self.settings)
        self.app.board.scene.knight = None
        self._costs, self._drawn, self.running = {}, None, run
        self.resume()

    def resume(self) -> None:
        settings = self.settings
        left = [s for s in range(settings.area) if s not in self._costs and s not in settings.holes]
        values = {
            key: value for key, value in settings.task.items() if key not in ("start", "prefix")
        }
        if self.running:
            self.ask("main", {"job": "starts", "values": values, "squares": left})

    def reply(self, lane: str, body: "dict[str, Any]", buffers: "list[Any]") -> None:
        for square, kind, placements in body["costs"]:
            self._costs[square] = (kind, placements)
        self.running = not self._complete

    def choose(self, square: int) -> None:
        if square not in self.settings.holes:
            self.app.change({"mode": "watch", "start": self.settings.name(square)}, run=True)

    def do_run(self) -> None:
        if self._complete:
            self.open(run=True)
        elif self.running:
            self.running = False
            self.app.connection.cancel("main")
        else:
            self.running = True
            self.resume()

    def render(self) -> "Saying":
        self.render_run(self.running)
        count = self.app.board.scene.count
        dom.put("map-bar", "value", len(self._costs) / max(count, 1))
        if self._drawn != (len(self._costs), text.lang):
            self._drawn = (len(self._costs), text.lang)
            self._colour()
        if self.running:
            return "running", t("map.running"), ()
        if not self._complete:
            return (
                "paused" if self._costs else "ready",
                t("map.paused", done=len(self._costs), count=count),
                (),
            )
        kinds = [kind for kind, _ in self._costs.values()]
        tally = [t("map." + kind, count=kinds.count(kind)) for kind in _KINDS if kind in kinds]
        state = "found" if "found" in kinds or "estimate" in kinds else "gave-up"
        if kinds.count("impossible") == count:
            state = "impossible"
        return state, " ".join(tally + [t("map.done")]), ()

    @property
    def _complete(self) -> bool:
        return len(self._costs) == self.app.board.scene.count

    def _colour(self) -> None:
        """The ramp runs from the cheapest start to the dearest, on a log scale."""
        scene = self.app.board.scene
        priced = [count for kind, count in self._costs.values() if kind in _PREFIXES] or [0]
        least, most = min(priced), max(priced)
        dom.write("map-least", text.brief(least))
        dom.write("map-most", text.brief(most))
        low, span = log(least + 1), max(log(most + 1) - log(least + 1), 0.5)
        scene.marks, scene.tints = [], []
        for square, (kind, count) in self._costs.items():
            if kind in _PREFIXES:
                scene.tints.append((square, (log(count + 1) - low) / span, 0.9))
                scene.marks.append(("cost", square, _PREFIXES[kind] + text.brief(count)))
            else:
                scene.marks.append((kind, square, "?"))

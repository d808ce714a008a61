"""The page's state, and the one way that it changes.

A link or a click becomes settings; the mode turns settings into requests and replies into a
view; and the view is redrawn at most once a frame.
"""

import asyncio

import js

from knights_tour.errors import InputError
from page import assets, dom, keys, text
from page.address import Address
from page.board import Board
from page.commands import Commands
from page.connection import Connection
from page.controls import Controls
from page.edits import edited, is_new_entry
from page.lens import Lens
from page.mode import Mode
from page.pointer import Pointer
from page.settings import Settings
from page.status import Status
from page.tables import Grid, Matrix
from page.text import t
from page.tools import Tools
from page.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from page.status import Saying


class App:
    def __init__(self) -> None:
        self.settings = Settings({})
        self.problems: list[InputError] = []  # with the link that was opened
        self.error: dict[str, Any] | None = None  # from the worker
        self.phase: tuple[str, Any] = ("loading", 0)
        self._due = self._stale_board = self._stale_controls = False
        self.connection = Connection(self._reply, self._phase)
        self.address, self.status, self.board = (
            Address(self.open_link),
            Status(),
            Board(self.invalidate),
        )
        self.lens, self.tools, self.commands = Lens(self), Tools(self), Commands(self)
        self._controls, self._matrix, self._grid = Controls(self), Matrix(self), Grid(self)
        self._modes: dict[str, Mode] = {"watch": Watch(self)}
        self.mode: Mode | None = None  # none while its code loads
        Pointer(self)
        keys.listen(self)

    def open_link(self, values: dict[str, str]) -> None:
        """Show what a link says, and run it. A bad one stays in the address bar, to be mended."""
        settings = Settings(values)
        self._adopt(settings, run=bool(values) and not settings.problems)
        if not settings.problems:
            self.address.show(settings.values, push=False)

    def visit(self, values: dict[str, str]) -> None:
        """Go to another link, as a new entry in the history."""
        settings = Settings(values)
        self.address.show(settings.values, push=True)
        self._adopt(settings, run=True)

    def change(
        self, changes: dict[str, str], run: "bool | None" = None, push: "bool | None" = None
    ) -> bool:
        """Change some keys, unless a value is bad. By default, only an idle page stays idle."""
        before, settings = self.settings, edited(self.settings, changes)
        if settings.problems:
            self.status.notice(_word(settings.problems[:1]))
            return False
        if run is None:
            idle = self.status.last[0] in ("ready", "paused", "loading")
            run = bool(self.mode and self.mode.running) or not idle
        self.address.show(settings.values, is_new_entry(before, settings) if push is None else push)
        self._adopt(settings, run)
        return True

    def note(self, changes: dict[str, str]) -> None:
        """Record in the link something that the mode has already dealt with."""
        values = self.settings.values
        self._stale_controls |= changes.get("start", values.get("start")) != values.get("start")
        for key, value in changes.items():
            if value:
                values[key] = value
            else:
                values.pop(key, None)
        if not self.problems:
            self.address.show(values, push=False)

    def relabel(self, changes: dict[str, str]) -> None:
        """Take a board and its path from the mode, which is not started again."""
        self.settings, self.problems = edited(self.settings, dict(changes, start="")), []
        self._controls.render()
        self.board.set_up(self.settings)
        self.note({})

    def send(self, lane: str, request: "dict[str, Any]", data: "Any" = None) -> None:
        if lane == "main":
            self.error = None
        self.connection.send(lane, request, data)

    def do(self, command: str) -> bool:
        """Carry out a button's or a key's command, if it means anything here."""
        action = getattr(self.mode, "do_" + command, None)
        if action and self.problems:
            self.problems = []
            self.note({})
        if action := action or getattr(self.commands, "do_" + command, None):
            action()
            self.invalidate()
        return bool(action)

    def choose(self, square: int) -> None:
        if self.tools.tool:
            self.tools.choose(square)
        elif self.mode:
            self.mode.choose(square)
        self.invalidate()

    def load(self, name: str, then: "Callable[[Any], object]") -> None:
        """Fetch a part of the page when it is first needed, and hand over its module."""

        async def fetch() -> None:
            try:
                await assets.load(name)
            except OSError:
                retry = (t("offer.retry"), lambda: self.load(name, then))
                self.status.notice(t("failure.part"), [retry])
                return
            then(getattr(__import__("page." + name), name))
            self.invalidate()

        asyncio.create_task(fetch())

    async def speak(self, lang: str) -> None:
        before = text.lang
        try:
            await text.use(lang)
        except OSError:
            retry = (t("offer.retry"), lambda: asyncio.create_task(self.speak(lang)))
            self.status.notice(t("failure.part"), [retry])
        if text.lang != before:
            self._stale_controls = True
            self.invalidate()

    def restart_solver(self) -> None:
        if self.mode and self.error:
            self.mode.running = self.error["interrupted"]
        self.error = None
        self.connection.restart()
        if self.mode:
            self.mode.resume()

    def invalidate(self, board: bool = True) -> None:
        self._stale_board = self._stale_board or board
        if not self._due:
            self._due = True
            js.requestAnimationFrame(self._render)

    def _adopt(self, settings: Settings, run: bool) -> None:
        if self.mode:
            self.mode.close()
        for lane in ("main", "side"):
            self.connection.cancel(lane)
        self.settings, self.problems, self.error = settings, settings.problems, None
        self.mode = self._modes.get(settings.screen)
        if settings.dropped:
            method = text.method(settings.get("method"))
            self.status.notice(t("notice.dropped", method=method, keywords=settings.dropped))
        asyncio.create_task(self.speak(settings.get("lang") or text.browser_language()))
        dom.put("page", "data-screen", settings.screen)
        self._controls.render()
        if self.mode:
            self.mode.open(run)
        else:
            self.board.set_up(settings)
            self.load(settings.mode, lambda module: self._enter(settings, module, run))
        self.lens.reset()
        self.status.show(self._saying())
        self.invalidate()

    def _enter(self, settings: Settings, module: "Any", run: bool) -> None:
        if settings.screen not in self._modes:
            self._modes.update(module.modes(self))
        if settings is self.settings and self.mode is None:
            self.mode = self._modes[settings.screen]
            self.mode.open(run)

    def _phase(self, phase: str, detail: "Any") -> None:
        self.phase = (phase, detail)
        self.invalidate(board=False)

    def _reply(self, lane: str, body: "dict[str, Any]", buffers: "list[Any]") -> None:
        if lane in self.commands.listeners:
            self.commands.listeners[lane](body, buffers)
        elif "error" in body:
            if lane != "side" and self.mode:
                self.error = dict(body["error"], interrupted=self.mode.running)
                self.mode.refuse(body["error"])
        elif lane in ("look", "point"):
            self.lens.reply(lane, body, buffers)
        elif self.mode:
            self.mode.reply(lane, body, buffers)
        self.invalidate(board=lane != "point")

    def _render(self, _: float) -> None:
        self._due = False
        if self._stale_controls:
            self._stale_controls = False
            self._controls.render()
        saying = self._saying()
        if self._stale_board:
            self._stale_board = False
            self.board.draw()
        self.lens.render()
        self._matrix.render()
        if not (self.mode and self.mode.running) or self.board.cursor is not None:
            self._grid.render()
        self.commands.render()
        self.status.show(saying)

    def _saying(self) -> "Saying":
        """The mode's own word, unless something has gone wrong or is still loading."""
        saying: Saying = self.mode.render() if self.mode else ("loading", t("status.loading"), ())
        (phase, detail), retry = self.phase, [(t("offer.retry"), self.restart_solver)]
        dom.reveal("loading", phase == "loading")
        if self.problems:
            carry_on = (t("offer.carry-on"), lambda: self.change({}, run=True))
            return "error", t("status.bad-link") + " " + _word(self.problems), [carry_on]
        if phase == "failed":
            return "error", t("failure." + detail), retry
        if self.error:
            return "error", text.say(self.error), self.commands.remedies(self.error) or retry
        if phase == "loading":
            dom.put("loading", "value", round(detail * 0.9, 2))
            return "loading", t("status.loading"), ()
        return saying


def _word(problems: list[InputError]) -> str:
    return " ".join([t(problem.code, **problem.values) for problem in problems])


async def main() -> None:
    await text.use("en")
    app = App()
    values = app.address.values()
    await app.speak(
        Settings({"lang": values.get("lang", "")}).get("lang") or text.browser_language()
    )
    app.open_link(values)
    js.document.body.classList.add("awake")

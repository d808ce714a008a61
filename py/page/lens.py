"""Asking the worker for more of a large board: the part in view, the number under the pointer."""

from page import dom, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App


class Lens:
    """One request for a view is out at a time, so that a long pan still gets answers."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self.reset()

    def reset(self) -> "dict[str, Any]":
        """Forget what was asked, and return the view that a new request should carry."""
        self._app.connection.cancel("look")
        self._app.connection.cancel("point")
        self._view = self._app.board.view()
        self._looking = False
        self._asked: tuple[int, int] | None = None
        self._numbers: dict[int, int] = {}
        return self._view

    def reply(self, lane: str, body: "dict[str, Any]", buffers: "list[Any]") -> None:
        if lane == "point":
            self._numbers = {body["square"]: body["number"]}
            return
        self._looking = False
        if "picture" in body:
            self._app.board.scene.show(body["picture"], buffers)

    def number(self, square: int) -> int:
        return self._app.board.scene.numbers.get(square) or self._numbers.get(square, 0)

    def render(self) -> None:
        board, send = self._app.board, self._app.connection.send
        square, picture = board.pointed, board.scene.picture
        if board.is_large:
            if not self._looking and not self._suffices(view := board.view()):
                self._view, self._looking = view, True
                send("look", {"job": "look", "view": view})
            if square is not None and self._asked != (square, picture["length"]):
                self._asked = (square, picture["length"])
                send("point", {"job": "point", "square": square})
        dom.write("readout", "" if square is None else self._describe(square))

    def _suffices(self, view: "dict[str, Any]") -> bool:
        """Whether the part last asked for covers what is seen, at about the right detail."""
        had, (top, left, bottom, right) = self._view, self._app.board.scene.camera.window(2)
        above, before, below, after = had["window"]
        covers = above <= top and before <= left and below >= bottom and after >= right
        sharp = _area(had["window"]) <= 1.5 * _area(view["window"])
        return bool(
            covers and sharp and had["detail"] == view["detail"] and had["ramp"] == view["ramp"]
        )

    def _describe(self, square: int) -> str:
        settings, number = self._app.settings, self.number(square)
        place = "{} = ({}, {})".format(settings.name(square), *divmod(square, settings.width))
        return place + " · " + text.t("square.move", number=number) if number else place


def _area(window: list[int]) -> int:
    return (window[2] - window[0]) * (window[3] - window[1])

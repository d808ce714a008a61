"""Mouse, pen and touch on the board: choosing, dragging, panning and zooming."""

from math import sqrt

from page import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App

_SLACK = 6  # pixels that a tap may wander


class Pointer:
    """A gesture is a `tap` until it moves, then a `pan`; or a `drag` of the knight; or `paint`."""

    def __init__(self, app: "App") -> None:
        self._app, self._board = app, app.board
        self._down: dict[int, tuple[float, float]] = {}
        self._gesture = ""
        for event, handler in (
            ("pointerdown", self._press),
            ("pointermove", self._move),
            ("pointerup", self._release),
            ("pointercancel", self._release),
            ("pointerleave", self._leave),
            ("wheel", self._wheel),
            ("touchstart", self._touch),
        ):
            app.board.canvas.addEventListener(event, handler, dom.bag(passive=False))

    def _place(self, event: "Any") -> tuple[float, float]:
        box = self._board.canvas.getBoundingClientRect()
        return event.clientX - box.left, event.clientY - box.top

    def _press(self, event: "Any") -> None:
        if event.button:
            return
        if event.isPrimary:
            self._down.clear()
        place = self._down[event.pointerId] = self._place(event)
        self._board.canvas.setPointerCapture(event.pointerId)
        self._board.cursor = None
        square = self._board.pointed = self._board.square_at(*place)
        if len(self._down) > 1:
            self._gesture, self._board.scene.held = "pan", None
        elif square is not None and self._app.tools.tool == "holes":
            self._gesture = "paint"
            self._app.tools.grab(square)
        else:
            mode = None if self._app.tools.tool else self._app.mode
            self._gesture = "drag" if square is not None and mode and mode.grab(square) else "tap"
        self._app.invalidate()

    def _touch(self, event: "Any") -> None:
        """A finger scrolls the page, unless it holds something or is one of a pinch."""
        pinch = len(self._down) > 1 and self._board.scene.camera.zoomable
        if event.cancelable and (self._gesture in ("drag", "paint") or pinch):
            event.preventDefault()

    def _move(self, event: "Any") -> None:
        place, last = self._place(event), self._down.get(event.pointerId)
        square, before = self._board.square_at(*place), self._board.pointed
        self._board.pointed = square
        if last is None:
            if square != before:
                self._app.invalidate(board=False)
            return
        if self._gesture == "tap" and _distance(place, last) < _SLACK:
            return
        if self._gesture == "drag":
            self._board.scene.held = place
        elif self._gesture == "paint":
            self._app.tools.drag(square)
        else:
            self._gesture = "pan"
            self._pan(event.pointerId, last, place)
        self._down[event.pointerId] = place
        self._app.invalidate()

    def _pan(self, pointer: int, last: tuple[float, float], place: tuple[float, float]) -> None:
        camera, self._board.follow = self._board.scene.camera, False
        others = [spot for other, spot in self._down.items() if other != pointer]
        if others:
            middle = (place[0] + others[0][0]) / 2, (place[1] + others[0][1]) / 2
            spread = max(_distance(place, others[0]), 1) / max(_distance(last, others[0]), 1)
            self._board.zoom(spread, middle)
        camera.pan((place[0] - last[0]) / len(self._down), (place[1] - last[1]) / len(self._down))

    def _release(self, event: "Any") -> None:
        if self._down.pop(event.pointerId, None) is None:
            return
        square = self._board.square_at(*self._place(event)) if event.type == "pointerup" else None
        if self._gesture == "drag" and self._app.mode:
            self._board.scene.held = None
            self._app.mode.drop(square)
        elif self._gesture == "tap" and square is not None:
            self._app.choose(square)
        self._gesture = "pan" if self._down else ""
        self._app.invalidate()

    def _leave(self, event: "Any") -> None:
        if event.pointerType != "touch":
            self._board.pointed = self._board.cursor
            self._app.invalidate(board=False)

    def _wheel(self, event: "Any") -> None:
        """The page scrolls as usual wherever the board cannot zoom any further."""
        pixels = event.deltaY * (30 if event.deltaMode else 1) * (4 if event.ctrlKey else 1)
        factor = 2 ** (-max(min(pixels, 300), -300) / 240)
        if self._board.zoom(factor, self._place(event)) or self._board.scene.camera.zoom > 1:
            event.preventDefault()


def _distance(a: tuple[float, float], b: tuple[float, float]) -> float:
    return sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)

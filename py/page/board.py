"""The canvas: its size, its theme, the scenes on it, and the detail asked of the worker."""

import js

from page import dom
from page.painter import Painter, number_style
from page.scene import Scene
from page.settings import Settings
from page.theme import Theme

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Board:
    def __init__(self, invalidate: "Callable[[], None]") -> None:
        self.canvas = dom.element("board")
        self._context = self.canvas.getContext("2d")
        self._invalidate = invalidate
        self.theme = Theme()
        self.scenes = [Scene(8, 8)]  # more than one in a race
        self.cursor: int | None = None  # the keyboard's square
        self.pointed: int | None = None  # the square under the pointer or the cursor
        self.follow = False
        self._size = (0.0, 0.0, 1.0)  # width, height and pixel ratio
        self._calm = js.matchMedia("(prefers-reduced-motion: reduce)")
        js.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", self._recolour)
        js.ResizeObserver.new(lambda *_: invalidate()).observe(self.canvas)
        js.window.addEventListener(
            "resize", lambda _: invalidate()
        )  # the pixel ratio may have changed

    @property
    def scene(self) -> Scene:
        return self.scenes[0]

    @property
    def is_large(self) -> bool:
        """Whether the worker pictures the board a part at a time."""
        return "tiles" in self.scene.picture

    @property
    def is_calm(self) -> bool:
        """Whether the reader has asked for reduced motion."""
        return bool(self._calm.matches)

    def set_up(self, settings: Settings, titles: "list[str] | None" = None) -> None:
        """Empty boards for these settings, one for each title. The same size keeps its camera."""
        titles, camera = titles or [""], self.scene.camera
        if (camera.width, camera.height) != settings.size or len(titles) != len(self.scenes):
            self.scenes = [Scene(*settings.size) for _ in titles]
            self.cursor = self.pointed = None
        for scene, title in zip(self.scenes, titles):
            scene.title = title
            scene.clear(settings.square("start"))
            if scene.holes != settings.holes:
                scene.set_holes(settings.holes)
        shape = min(max(settings.width / settings.height, 1), 1.8) if settings.area <= 400 else 1
        self.canvas.parentElement.style.setProperty("--shape", shape if len(titles) == 1 else 1)
        self._lay_out()

    def square_at(self, x: float, y: float) -> "int | None":
        squares = [scene.camera.square_at(x, y) for scene in self.scenes]
        hits = [square for square in squares if square is not None]
        return hits[0] if hits else None

    def zoom(self, factor: float, at: "tuple[float, float] | None" = None) -> bool:
        """Zoom about a point, or else about the cursor. Returns whether anything changed."""
        camera = self.scene.camera
        self._invalidate()
        about = at if at or self.cursor is None else camera.centre(self.cursor)
        return len(self.scenes) == 1 and camera.zoom_by(factor, about)

    def view(self) -> "dict[str, Any]":
        """What the worker needs to know to picture a large board."""
        camera = self.scene.camera
        detail = "colours"
        if camera.cell >= (5 if camera.width * camera.height <= 10_000 else 11):
            detail = "numbers" if number_style(self.scene.count, camera.cell)[1] else "path"
        margin = 2 + int(60 / camera.cell)
        return {"window": camera.window(margin), "detail": detail, "ramp": self.theme.stops}

    def draw(self) -> None:
        if self._measure() != self._size:
            self._lay_out()
        (wide, tall, ratio), context, camera = self._size, self._context, self.scene.camera
        if self.follow and self.scene.knight is not None:
            camera.keep_in_view(self.scene.knight)
        context.setTransform(ratio, 0, 0, ratio, 0, 0)
        context.clearRect(0, 0, wide, tall)
        for scene in self.scenes:
            Painter(context, self.theme, scene, ratio).paint(self.cursor)
            if scene.hop:
                self._invalidate()
        zoomable = camera.zoomable and len(self.scenes) == 1
        dom.reveal("zoom", zoomable)
        dom.put("board", "data-zoom", "in" if camera.zoom > 1 else "out" if zoomable else "none")
        dom.flag("follow", "aria-pressed", self.follow)

    def _measure(self) -> tuple[float, float, float]:
        return self.canvas.clientWidth, self.canvas.clientHeight, js.devicePixelRatio

    def _lay_out(self) -> None:
        size = wide, tall, ratio = self._measure()
        if size != self._size:
            self._size = size
            self.canvas.width, self.canvas.height = round(wide * ratio), round(tall * ratio)
        if len(self.scenes) == 1:
            gutter = 9 + 7 * len(str(self.scene.camera.height))
            self.scene.camera.frame(gutter, 0, wide - gutter, tall - 20)
            return
        rows = (len(self.scenes) + 1) // 2
        high = min(tall / rows, wide / 2 + 20)
        for at, scene in enumerate(self.scenes):
            column = 0.5 if at == 2 == len(self.scenes) - 1 else at % 2
            top = (tall - rows * high) / 2 + at // 2 * high
            scene.camera.frame(column * wide / 2 + 5, top + 24, wide / 2 - 10, high - 28)

    def _recolour(self, _: object) -> None:
        self.theme = Theme()
        self._invalidate()

"""What one board shows: the worker's picture of a path, and the marks that a mode lays on it."""

import js

from page import dom
from page.camera import Camera

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Scene:
    def __init__(self, width: int, height: int) -> None:
        self.camera = Camera(width, height)
        self.title = ""  # above the board, in a race
        self.set_holes(set())
        self.clear()

    def clear(self, knight: "int | None" = None) -> None:
        self.picture: dict[str, Any] = {"length": 0}
        self.tiles: dict[str, tuple[Any, list[int]]] = {}  # a canvas and its place, by name
        self.marks: list[tuple[str, int, str]] = []  # a kind, a square, a label
        self.tints: list[tuple[int, float, float]] = []  # a square, its place on the ramp, opacity
        self.tail: list[int] = []  # squares joined by a highlight
        self.knight = knight
        self.hop: tuple[int, float, float] | None = None  # from where, since when, for how long
        self.held: tuple[float, float] | None = None  # where the knight is being dragged
        self._strokes: list[tuple[int, Any, Any]] | None = None
        self._numbers: dict[int, int] | None = None

    def set_holes(self, holes: set[int]) -> None:
        width = self.camera.width
        self.holes = holes
        self.count = width * self.camera.height - len(holes)
        self.outline = js.Path2D.new("".join([f"M{h % width} {h // width}h1v1h-1z" for h in holes]))

    def show(self, picture: "dict[str, Any]", buffers: "Any" = (), hop: float = 0) -> None:
        """Take a new picture. The knight hops to its place in `hop` milliseconds."""
        head = picture.get("head")
        if head != self.knight:
            self.hop = (self.knight, dom.now(), hop) if hop and self.knight is not None else None
        self.picture, self.knight = picture, head
        self._strokes = self._numbers = None
        self.tiles.pop("part", None)
        for index, tile in enumerate(picture.get("tiles", ())):
            self.tiles[tile["name"]] = (_bitmap(tile, buffers[index]), tile["place"])

    @property
    def strokes(self) -> "list[tuple[int, Any, Any]]":
        """For each shade of the ramp, its lines and its dots."""
        if self._strokes is None:
            make, strokes = js.Path2D.new, self.picture.get("strokes", ())
            self._strokes = [(shade, make(lines), make(dots)) for shade, lines, dots in strokes]
        return self._strokes

    @property
    def numbers(self) -> dict[int, int]:
        """Move numbers by square, as far as the picture has them."""
        if self._numbers is None:
            flat, width = self.picture.get("numbers", ()), self.camera.width
            top, left = self.picture.get("origin", (0, 0))
            self._numbers = {
                (top + flat[at]) * width + left + flat[at + 1]: flat[at + 2]
                for at in range(0, len(flat), 3)
            }
        return self._numbers


_canvases: "dict[str, Any]" = {}


def _bitmap(tile: "dict[str, Any]", pixels: "Any") -> "Any":
    """The tile on a canvas that is used again for the next of its name."""
    if tile["name"] not in _canvases:
        _canvases[tile["name"]] = dom.make("canvas")
    canvas = _canvases[tile["name"]]
    canvas.height, canvas.width = tile["shape"]
    image = js.ImageData.new(js.Uint8ClampedArray.new(pixels.buffer), canvas.width)
    canvas.getContext("2d").putImageData(image, 0, 0)
    return canvas

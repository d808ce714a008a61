"""The board in the document: the textbook's matrix, and a grid of squares for screen readers."""

from page import dom, text
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App

_MATRIX_SIDE = 20
_GRID_SIDE = 12  # a larger board offers the part around the cursor


class Matrix:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._size = (0, 0)
        self._cells: Any = None
        self._shown: list[int] = []
        self._lit: int | None = None
        dom.element("matrix").addEventListener("pointerover", self._point)

    def render(self) -> None:
        settings, board = self._app.settings, self._app.board
        fits = max(settings.size) <= _MATRIX_SIDE
        if settings.size != self._size:
            self._build(*settings.size)
        dom.reveal("matrix-fold", fits and settings.mode != "compare")
        if not fits:
            return
        numbers = board.scene.numbers
        for square, shown in enumerate(self._shown):
            number = -1 if square in settings.holes else numbers.get(square, 0)
            if number != shown:
                cell, self._shown[square] = self._cells.item(square), number
                cell.textContent = number
                cell.className = "hole" if number < 0 else "seen" if number else ""
        if board.pointed != self._lit:
            for lit in (self._lit, board.pointed):
                if lit is not None:
                    self._cells.item(lit).toggleAttribute("data-lit", lit == board.pointed)
            self._lit = board.pointed

    def _build(self, width: int, height: int) -> None:
        self._size, self._lit, table = (width, height), None, dom.element("matrix")
        if max(width, height) > _MATRIX_SIDE:
            table.replaceChildren()
            return
        head = "".join([f'<th scope="col">{j}</th>' for j in range(width)])
        cells = "<td>0</td>" * width
        body = "".join([f'<tr><th scope="row">{i}</th>{cells}</tr>' for i in range(height)])
        table.innerHTML = f"<thead><tr><th>i \\ j</th>{head}</tr></thead><tbody>{body}</tbody>"
        table.className = "dense" if width > 12 else ""
        self._cells, self._shown = table.querySelectorAll("td"), [0] * (width * height)

    def _point(self, event: "Any") -> None:
        cell = event.target
        if cell.tagName == "TD" and self._size == self._app.settings.size:  # not the last board's
            row = cell.parentElement.sectionRowIndex
            self._app.board.pointed = row * self._size[0] + cell.cellIndex - 1
            self._app.invalidate(board=False)


class Grid:
    """The canvas's own children, which only assistive technology sees."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self._window: tuple[range, range, tuple[int, int]] | None = None
        self._cells: Any = None
        self._labels: dict[int, str] = {}
        self._shown: object = None
        app.board.canvas.addEventListener("click", self._click)

    def render(self) -> None:
        settings, board = self._app.settings, self._app.board
        focus = board.scene.knight or 0 if board.cursor is None else board.cursor
        # On a large board the picture changes as the view moves, but the path does not.
        path = board.scene.picture["length"] if board.is_large else board.scene.numbers
        shown = (settings, path, board.scene.marks, board.scene.knight, focus, text.lang)
        if shown == self._shown and board.cursor is None:
            return
        self._shown = shown
        i, j = divmod(focus, settings.width)
        window = _around(i, settings.height), _around(j, settings.width), settings.size
        if repr(window) != repr(self._window):
            self._build(window)
        notes: dict[int, list[str]] = {}
        for kind, square, label in board.scene.marks:
            notes.setdefault(square, []).append(t("mark." + kind, label=label))
        squares = [i * settings.width + j for i in window[0] for j in window[1]]
        for index, square in enumerate(squares):
            label = ", ".join(self._describe(square) + notes.get(square, []))
            if self._labels.get(square) != label:
                self._cells.item(index).textContent = self._labels[square] = label
        dom.put("board", "aria-activedescendant", f"square-{focus}")

    def _describe(self, square: int) -> list[str]:
        settings, number = self._app.settings, self._app.lens.number(square)
        words = [settings.name(square)]
        if square in settings.holes:
            words.append(t("square.hole"))
        if square == self._app.board.scene.knight:
            words.append(t("square.knight"))
        return words + [t("square.move", number=number)] * bool(number)

    def _build(self, window: tuple[range, range, tuple[int, int]]) -> None:
        rows, columns, (width, height) = self._window = window
        canvas, markup = self._app.board.canvas, []
        for i in rows:
            markup.append(f'<div role="row" aria-rowindex="{i + 1}">')
            for j in columns:
                place = f'id="square-{i * width + j}" aria-colindex="{j + 1}"'
                markup.append(f'<div role="gridcell" {place}></div>')
            markup.append("</div>")
        canvas.innerHTML = "".join(markup)
        canvas.ariaRowCount, canvas.ariaColCount = height, width
        self._cells, self._labels = canvas.querySelectorAll("[id]"), {}

    def _click(self, event: "Any") -> None:
        current = self._window and self._window[2] == self._app.settings.size
        if current and event.target.id.startswith("square-"):
            self._app.choose(int(event.target.id[7:]))


def _around(at: int, length: int) -> range:
    """A run of places that holds this one, and changes only when it has to."""
    first = max(min(at - at % _GRID_SIDE, length - _GRID_SIDE), 0)
    return range(first, min(first + _GRID_SIDE, length))

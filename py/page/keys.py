"""The keyboard: shortcuts as on chess sites, and a cursor while the board has the focus."""

import js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App

_COMMANDS = {
    " ": "run",
    "ArrowLeft": "back",
    "ArrowRight": "forward",
    "Home": "rewind",
    "End": "finish",
    "h": "hint",
    "?": "help",
    "+": "zoom_in",
    "=": "zoom_in",
    "-": "zoom_out",
    "0": "fit",
}
_ARROWS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}
_OWN_KEYS = "input:not([type]), select, textarea, dialog, [data-own-keys]"
_PRESSED = "button, summary, a, [type=checkbox]"  # by Space


def listen(app: "App") -> None:
    def pressed(event: "Any") -> None:
        key, target = getattr(event, "key", ""), event.target
        if len(key) == 1:  # a letter, in any case or layout
            key = event.code[-1:].lower() if key > "~" else key.lower()
        if event.altKey or target.closest(_OWN_KEYS):
            return
        if event.ctrlKey or event.metaKey:
            undoing = app.settings.mode == "play" and key in ("z", "y")
            handled = undoing and app.do("back" if key == "z" and not event.shiftKey else "forward")
        elif target.id == "board" and _on_board(app, key, 10 if event.shiftKey else 1):
            handled = True
        elif target.closest(_PRESSED if key == " " else "[type=range]") and key not in "h?+=-0":
            handled = False
        else:
            handled = key in _COMMANDS and app.do(_COMMANDS[key])
        if handled:
            event.preventDefault()

    def focused(event: "Any") -> None:
        shown = event.type == "focus" and event.target.matches(":focus-visible")
        _place_cursor(app, _home(app) if shown else None)

    js.document.addEventListener("keydown", pressed)
    app.board.canvas.addEventListener("focus", focused)
    app.board.canvas.addEventListener("blur", focused)


def _on_board(app: "App", key: str, stride: int) -> bool:
    (width, height), cursor = app.settings.size, app.board.cursor
    if key in _ARROWS:
        (i, j), (di, dj) = divmod(_home(app) if cursor is None else cursor, width), _ARROWS[key]
        i, j = min(max(i + di * stride, 0), height - 1), min(max(j + dj * stride, 0), width - 1)
        app.board.follow = False
        _place_cursor(app, i * width + j)
        return True
    if cursor is not None and (key == "Enter" or (key == " " and app.settings.mode == "play")):
        app.choose(cursor)
        return True
    return False


def _home(app: "App") -> int:
    """Where the cursor appears: on the knight if that is in view, or else in the middle."""
    camera, knight = app.board.scene.camera, app.board.scene.knight
    if knight is not None and camera.square_at(*camera.centre(knight)) == knight:
        return knight
    return int(camera.i) * camera.width + int(camera.j)


def _place_cursor(app: "App", square: "int | None") -> None:
    app.board.cursor = app.board.pointed = square
    if square is not None:
        app.board.scene.camera.keep_in_view(square)
    app.invalidate()

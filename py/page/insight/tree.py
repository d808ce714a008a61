"""The search tree as SVG. The worker has laid it out; the current branch runs straight down.

A node is a square, its depth, its parent's index, its kind, the size folded into it, its column.
"""

from page import dom, text
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from page.settings import Settings

_ROW = 27  # pixels
_GUTTER = 34  # for the move numbers
_SIZE = 36  # more for a node that shows its size
_IN_VIEW = 12  # levels
_NEIGHBOURS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}


class Tree:
    def __init__(self, on_choose: "Callable[[int], None]") -> None:
        self._on_choose = on_choose
        self.step = 0  # that the drawing shows
        self._nodes: list[Any] = []
        self._chosen: int | None = None
        dom.element("tree-view").addEventListener("pointerdown", self._pressed)
        dom.element("tree-view").addEventListener("keydown", self._keyed)

    def draw(self, insight: "dict[str, Any]", settings: "Settings", running: bool) -> None:
        """While the search runs the view follows its head, so only levels near that are drawn."""
        nodes = self._nodes = insight["tree"]
        chosen = self._chosen = insight["node"]
        svg, view, self.step = dom.element("tree"), dom.element("tree-view"), insight["step"]
        if not nodes:
            svg.replaceChildren()
            return
        narrow, room = 18 + 6 * len(settings.name(settings.width - 1)), view.clientWidth
        pitch = narrow + 6 + _SIZE * any(node[4] for node in nodes)
        spine = max(_GUTTER + (0.5 - min(node[5] for node in nodes)) * pitch, room * 0.6)
        top, focus = nodes[0][1], nodes[self._focus()]

        def place(node: "list[Any]") -> tuple[int, int]:
            x = spine + node[5] * (pitch if node[5] < 0 else narrow + 6)
            return round(x), (node[1] - top) * _ROW + 18

        edges: dict[str, list[str]] = {"live": [], "dead": [], "waiting": []}
        boxes = []
        for index, node in enumerate(nodes):
            if not running or abs(node[1] - focus[1]) <= _IN_VIEW:
                x, y = place(node)
                if node[2] >= 0:
                    edges[node[3]].append(
                        f"M{place(nodes[node[2]])[0]} {y - _ROW + 10}L{x} {y - 10}"
                    )
                boxes.append(
                    _box(index, node, settings.name(node[0]), x, y, narrow, index == chosen)
                )
        lines = ['<path class="{}" d="{}"/>'.format(kind, "".join(edges[kind])) for kind in edges]
        svg.innerHTML = "".join(lines + boxes)
        right = spine + (max(node[5] for node in nodes) + 1) * (narrow + 6)
        svg.setAttribute("width", max(right, room))
        svg.setAttribute("height", (max(node[1] for node in nodes) - top) * _ROW + 36)
        svg.setAttribute("class", "won" if insight["decision"]["code"] == "narration.found" else "")
        dom.put("tree-view", "aria-label", t("insight.tree-label", count=len(nodes)))
        _scroll_to(view, *place(focus))

    def _focus(self) -> int:
        """The chosen node, or else the knight's."""
        if self._chosen is not None:
            return self._chosen
        return max(index for index, node in enumerate(self._nodes) if node[3] == "live")

    def _pressed(self, event: "Any") -> None:
        """A growing tree is redrawn between press and release, so the press is what counts."""
        if node := event.target.closest("[data-node]"):
            self._on_choose(int(node.getAttribute("data-node")))

    def _keyed(self, event: "Any") -> None:
        """Arrows go to the nearest node in their direction, starting from the knight's."""
        nodes = self._nodes
        if event.key == "Escape" and self._chosen is not None:
            self._on_choose(self._chosen)
        if event.key not in _NEIGHBOURS or not nodes:
            return
        event.preventDefault()
        here, (down, right) = nodes[self._focus()], _NEIGHBOURS[event.key]
        ahead = [
            (abs(node[5] - here[5]), index)
            for index, node in enumerate(nodes)
            if node[1] == here[1] + down and (down or (node[5] - here[5]) * right > 0)
        ]
        if ahead:
            self._on_choose(min(ahead)[1])


def _box(index: int, node: "list[Any]", label: str, x: int, y: int, span: int, chosen: bool) -> str:
    _, depth, _, kind, size, _ = node
    if size:
        label, span = f'{label} <tspan class="size">{text.brief(size)}</tspan>', span + _SIZE
    level = depth if depth < 10_000 else "…" + str(depth)[-3:]
    number = f'<text class="depth" x="16" y="{y}">{level}</text>' * (kind == "live")
    shape = f'<rect x="{x - span // 2}" y="{y - 10}" width="{span}" height="20" rx="10"/>'
    style = kind + " chosen" * chosen
    words = f'<text x="{x}" y="{y}">{label}</text>'
    return f'{number}<g class="{style}" data-node="{index}">{shape}{words}</g>'


def _scroll_to(view: "Any", x: float, y: float) -> None:
    """Move as little as keeps a point in view, so that a busy search does not shake the tree."""
    view.scrollTop = min(max(view.scrollTop, y + _ROW + 18 - view.clientHeight), y - 2 * _ROW)
    view.scrollLeft = min(max(view.scrollLeft, x + 60 - view.clientWidth), x - 60)

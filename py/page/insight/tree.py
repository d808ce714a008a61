"""The search tree as SVG. The worker has laid it out; the current branch runs straight down."""

from page import dom, text
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from page.settings import Settings

_ROW = 27  # pixels
_GUTTER = 34  # for the move numbers
_NEIGHBOURS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}


class Tree:
    def __init__(self, on_choose: "Callable[[int], None]") -> None:
        self._on_choose = on_choose
        self.step = 0  # that the drawing shows
        self._nodes: list[Any] = []
        self._chosen: int | None = None
        dom.element("tree-view").addEventListener("pointerdown", self._pressed)
        dom.element("tree-view").addEventListener("keydown", self._keyed)

    def draw(
        self, nodes: "list[Any]", settings: "Settings", won: bool, chosen: "int | None"
    ) -> None:
        self._nodes, self._chosen = nodes, chosen
        svg, view = dom.element("tree"), dom.element("tree-view")
        if not nodes:
            svg.replaceChildren()
            return
        narrow = 18 + 6 * len(settings.name(settings.width - 1))
        wide = narrow + 36
        pitch = (wide if any(node[4] for node in nodes) else narrow) + 6
        top, left = nodes[0][1], min(min(node[5] for node in nodes), -2)
        room = view.clientWidth
        spine = max(_GUTTER + wide / 2 - left * pitch, room * 0.6)
        xs = [spine + node[5] * (pitch if node[5] < 0 else narrow + 6) for node in nodes]
        edges: dict[str, list[str]] = {"live": [], "dead": [], "waiting": []}
        boxes, head, y = [], 0, 0
        for index, (square, depth, parent, kind, size, _) in enumerate(nodes):
            x, y = xs[index], (depth - top) * _ROW + 18
            if parent >= 0:
                edges[kind].append(f"M{xs[parent]} {y - _ROW + 10}L{x} {y - 10}")
            span, label = (wide if size else narrow), settings.name(square)
            if size:
                label += f' <tspan class="size">{text.brief(size)}</tspan>'
            if kind == "live":
                head = y
                boxes.append(f'<text class="depth" x="14" y="{y}">{depth}</text>')
            boxes.append(
                f'<g class="{kind}{" chosen" * (index == chosen)}" data-node="{index}">'
                + f'<rect x="{x - span / 2}" y="{y - 10}" width="{span}" height="20" rx="10"/>'
                + f'<text x="{x}" y="{y}">{label}</text></g>'
            )
        lines = ['<path class="{}" d="{}"/>'.format(kind, "".join(edges[kind])) for kind in edges]
        svg.innerHTML = "".join(lines + boxes)
        svg.setAttribute("width", max(max(xs) + narrow, room))
        svg.setAttribute("height", (max(node[1] for node in nodes) - top) * _ROW + 36)
        svg.setAttribute("class", "won" if won else "")
        dom.put("tree-view", "aria-label", t("insight.tree-label", count=len(nodes)))
        if chosen is None:
            _scroll_to(view, spine, head)
        else:
            _scroll_to(view, xs[chosen], (nodes[chosen][1] - top) * _ROW + 18)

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
        head = max(index for index, node in enumerate(nodes) if node[3] == "live")
        here, (down, right) = (
            nodes[head if self._chosen is None else self._chosen],
            _NEIGHBOURS[event.key],
        )
        ahead = [
            (abs(node[5] - here[5]), index)
            for index, node in enumerate(nodes)
            if node[1] == here[1] + down and (down or (node[5] - here[5]) * right > 0)
        ]
        if ahead:
            self._on_choose(min(ahead)[1])


def _scroll_to(view: "Any", x: float, y: float) -> None:
    """Move as little as keeps a point in view, so that a busy search does not shake the tree."""
    view.scrollTop = min(max(view.scrollTop, y + _ROW + 18 - view.clientHeight), y - 2 * _ROW)
    view.scrollLeft = min(max(view.scrollLeft, x + 60 - view.clientWidth), x - 60)

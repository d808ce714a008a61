"""The panel that shows how the search thinks: decision, tree, call stack and history."""

from math import log

from page import dom, text
from page.insight.plot import plot
from page.insight.stack import Stack
from page.insight.tree import Tree
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.watch import Watch

_VIEWS = ("tree", "stack", "history")


class Insight:
    def __init__(self, watch: "Watch") -> None:
        self._watch = watch
        self._tree, self._stack = Tree(self._preview), Stack()
        self.clear()
        for name in _VIEWS:
            dom.element(name + "-fold").addEventListener("toggle", self._rearranged)
        dom.element("heat").addEventListener("change", self._rearranged)

    def clear(self) -> None:
        self._insight: dict[str, Any] | None = None
        self._arrived = False
        self._stale: list[str] = []
        self._lang = text.lang
        for name in ("tree", "frames", "plot"):
            dom.element(name).replaceChildren()
        dom.write("narration", "")

    def take(self, insight: "dict[str, Any]") -> None:
        self._insight, self._arrived = insight, True
        self._stale += [name for name in _VIEWS if name not in self._stale]

    def render(self) -> None:
        """While the search runs, one view is redrawn a frame, which keeps every frame short."""
        insight, watch = self._insight, self._watch
        if insight is None:
            return
        if self._lang != text.lang:
            self._lang, self._stale = text.lang, list(_VIEWS)
        self._mark_board(insight)
        if watch.running and self._arrived:  # this frame has the board to draw
            self._arrived = False
            watch.app.invalidate(board=False)
            return
        while self._stale:
            name = self._stale.pop(0)
            if dom.element(name + "-fold").open:
                self._draw(name, insight)
                if watch.running:
                    watch.app.invalidate(board=False)
                    break

    def _draw(self, name: str, insight: "dict[str, Any]") -> None:
        settings, frame = self._watch.settings, self._watch.frame or {}
        if name == "tree":
            self._tree.draw(insight, settings, self._watch.running)
        elif name == "stack":
            self._stack.draw(insight, settings, self._watch.running)
        else:
            plot(insight["depths"], insight["stride"], frame, self._watch.app.board.scene.count)

    def _mark_board(self, insight: "dict[str, Any]") -> None:
        watch, decision = self._watch, insight["decision"]
        scene, node = watch.app.board.scene, insight["node"]
        fresh = watch.frame is not None and watch.frame["step"] == insight["step"]
        hurried = watch.running and (watch.speed == "max" or float(watch.speed) > 10)
        dom.put("narration", "aria-live", "off" if watch.running else "polite")
        if node is not None:
            square, depth, _, kind, size, _ = insight["tree"][node]
            code = "narration.node-" + ("folded" if size else kind)
            dom.write(
                "narration", t(code, square=watch.settings.name(square), number=depth, size=size)
            )
        else:
            dom.write("narration", t("narration.hurried") if hurried else text.say(decision))
        if fresh and node is None and not hurried:
            scene.marks += [(kind, square, label) for kind, square, label in decision["marks"]]
            scene.tail = decision.get("tail", [])
        moves = () if hurried or node is not None else decision.get("moves", ())
        dom.put("moves", "className", "moves" if insight["recursive"] else "absent")
        for move in range(8):
            kind = moves[move] if moves else "waiting"
            dom.put(f"move-{move}", "className", kind)
            dom.put(f"move-{move}", "title", t("mark." + kind, label=str(move)))
        most = max([count for _, count in insight["visits"]] + [1])
        dom.write("heat-most", text.brief(most))
        if dom.element("heat").checked:
            span = log(max(most, 2))
            scene.tints = [(square, log(count) / span, 0.6) for square, count in insight["visits"]]

    def _preview(self, node: int) -> None:
        """Show a node's position, in the tree as it was when it was drawn."""
        again = self._insight is not None and self._insight["node"] == node
        self._watch.seek(self._tree.step, node=None if again else node)

    def _rearranged(self, _: object) -> None:
        self._stale = list(_VIEWS)
        self._watch.app.invalidate()

"""Two to four searches on the same board, step for step."""

from math import log

from page import dom, text
from page.controls import fill
from page.player import Player
from page.settings import DEFAULTS, KEYWORDS, METHODS, read_race, write_race
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App
    from page.status import Saying

_FIELD = "backtracking,pruned,warnsdorff"
_SHARED = ("size", "start", "closed", "holes", "prefix", "search_anyway", "max_steps")
_MOST = 4


class Race(Player):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._entrants: list[dict[str, str]] = []
        self._listed: object = None
        self._rows: list[list[Any]] = []
        dom.element("entrants").addEventListener("change", self._edited)

    def open(self, run: bool) -> None:
        self._entrants = read_race(self.settings.get("race") or _FIELD)
        for entrant in self._entrants:  # options of the link itself apply to all who take them
            for key in KEYWORDS[entrant["method"]]:
                if key in self.settings.values and key not in entrant:
                    entrant[key] = self.settings.get(key)
        self.app.board.set_up(self.settings, [self._title(e) for e in self._entrants])
        super().open(run)

    def request(self) -> "dict[str, Any]":
        tasks = [dict(entrant) for entrant in self._entrants]
        for task in tasks:
            task.update({key: self.settings.get(key) for key in _SHARED if self.settings.get(key)})
        return {"job": "race", "entrants": tasks}

    def take(self, frame: "dict[str, Any]", buffers: "list[Any]", hop: float) -> None:
        for scene, runner in zip(self.app.board.scenes, frame["runners"]):
            scene.show(runner["picture"], hop=hop)
            scene.marks = self.proof(runner["reason"] if runner["status"] else None)

    def do_add_entrant(self) -> None:
        unused = [m for m in METHODS if {"method": m} not in self._entrants]
        self._enter(self._entrants + [{"method": (unused or METHODS)[0]}])

    def do_remove_entrant(self) -> None:
        at = int(self.app.commands.button.closest("li").value)
        self._enter(self._entrants[:at] + self._entrants[at + 1 :])
        dom.element("add-entrant").focus()

    def render(self) -> "Saying":
        self.render_transport()
        self._list()
        runners = self.frame["runners"] if self.frame else [{}] * len(self._entrants)
        longest = max([runner.get("step", 0) for runner in runners] + [100])
        for runner, (_, result, placements, steps, bar) in zip(runners, self._rows):
            result.textContent = t("result." + (runner.get("status") or "pending"))
            placements.textContent = text.number(runner.get("placements", 0))
            steps.textContent = text.number(runner.get("step", 0))
            bar.value = log(runner.get("step", 0) + 1) / log(longest + 1)
        finishers = [(r["step"], at) for at, r in enumerate(runners) if r.get("status") == "found"]
        if not finishers and not self.status:
            return self.in_progress(t("race.running"), t("race.ready"))
        if self.status and not finishers:
            reason = [r["reason"] for r in runners if r["status"] == self.status][0]
            offers = self.ways_out(reason) if self.status == "impossible" else []
            return self.status, text.say(reason), offers
        steps = min(finishers)[0]
        first = [self._title(self._entrants[at]) for count, at in finishers if count == steps]
        if not self.status:
            return self.in_progress(t("race.straggling", names=first, steps=steps), "")
        return "found", t("race.won", names=first, steps=steps), ()

    def _title(self, entrant: dict[str, str]) -> str:
        parts = [text.method(entrant["method"])]
        for key in KEYWORDS[entrant["method"]]:
            if value := entrant.get(key):
                parts.append(t("race." + key, value=text.optional("ties." + value, value)))
        return " · ".join(parts)

    def _list(self) -> None:
        """Build the table and the editor again if the field has changed, keeping the focus."""
        titles = [self._title(entrant) for entrant in self._entrants]
        for scene, title in zip(self.app.board.scenes, titles):
            scene.title = title
        if self._listed == (titles, text.lang):
            return
        self._listed = (titles, text.lang)
        focused = dom.focused_id()
        rows = [dom.clone("result-row") for _ in titles]
        self._rows = [dom.every("th span, td, meter", row) for row in rows]
        for cells, title in zip(self._rows, titles):
            cells[0].textContent = cells[1].ariaLabel = title
            cells.append(cells.pop(1))
        dom.element("results").replaceChildren(*rows)
        editors = [self._editor(at, entrant) for at, entrant in enumerate(self._entrants)]
        dom.element("entrants").replaceChildren(*editors)
        dom.reveal("add-entrant", len(titles) < _MOST)
        dom.refocus(focused)

    def _editor(self, at: int, entrant: dict[str, str]) -> "Any":
        item = dom.clone("entrant")
        item.value = at
        text.word(item)
        fill(item.querySelector("select"), [(name, text.method(name)) for name in METHODS])
        for field in dom.every("[name]", item):
            key = field.name
            field.id = f"entrant-{at}-{key}"
            field.value = value = entrant.get(key) or DEFAULTS[key]
            field.checked = value == "1"
            field.closest("label").hidden = (
                key != "method" and key not in KEYWORDS[entrant["method"]]
            )
        item.querySelector("button").hidden = len(self._entrants) <= 2
        return item

    def _edited(self, event: "Any") -> None:
        field, entrants = event.target, [dict(entrant) for entrant in self._entrants]
        value = str(int(field.checked)) if field.type == "checkbox" else field.value.strip()
        entrants[int(field.closest("li").value)][field.name] = value or DEFAULTS[field.name]
        self._enter(entrants)

    def _enter(self, entrants: list[dict[str, str]]) -> None:
        race = write_race(entrants)
        changes = dict.fromkeys(("order", "ties", "repair", "seed"), "")  # now in the race itself
        changes["race"] = "" if race == _FIELD else race
        self.app.change(changes)

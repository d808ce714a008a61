"""Check mode: the verdict on a tour that was pasted, opened, dropped or linked, and its replay."""

import js

from page import dom, text
from page.mode import Mode
from page.player import Player
from page.settings import LIMITS
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App
    from page.status import Offer, Saying

_TYPING = 500  # milliseconds of quiet after which the box is checked
_SHOWN = 20_000  # characters that a text box lays out without a stall
_LARGEST_FILE = 100_000_000  # bytes
_CARRIED = ("size", "holes", "prefix", "clues")


class Check(Player):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._box = dom.element("tour-text")
        self._input: Any = None  # the bytes being judged; None if the link is
        self._key = 0  # tells the worker one input from the next
        self._verdict: dict[str, Any] | None = None
        self._gallery: list[dict[str, Any]] = []
        self._listed: object = None
        self._timer = None
        self._box.addEventListener("input", self._typed)
        self._box.addEventListener("paste", self._pasted)
        dom.element("tour-file").addEventListener("change", self._opened)
        dom.element("gallery").addEventListener("click", self._picked)
        for event in ("dragover", "drop"):
            js.document.addEventListener(event, self._dropped)

    def open(self, run: bool) -> None:
        self._begin(None)
        self._ask_gallery()

    def resume(self) -> None:
        self._verdict = None
        self.send(self.step if self.frame else None)
        self._ask_gallery()

    def close(self) -> None:
        js.clearTimeout(self._timer)

    def send(self, step: "int | None", **extra: object) -> None:
        if self._has_subject:
            super().send(step, **extra)
        else:
            self.running = False
            self.app.connection.cancel("main")

    def request(self) -> "dict[str, Any]":
        return {
            "job": "check",
            "key": self._key,
            "values": self.settings.task,
            "size": dom.element("tour-size").value.strip() or None,
            "limit": LIMITS["check"],
            "describe": self._verdict is None,
        }

    def data(self) -> "Any":
        return self._input

    def reply(self, lane: str, body: "dict[str, Any]", buffers: "list[Any]") -> None:
        if lane == "side":
            self._gallery = body["tours"]
        elif "verdict" in body:
            self._verdict = body["verdict"]
            if self._input is not None:
                self.app.relabel(body["verdict"]["values"])
        else:
            super().reply(lane, body, buffers)

    def choose(self, square: int) -> None:
        """Go to the move that reached the square."""
        if number := self.app.lens.number(square):
            self.seek(number - 1)

    def do_check(self) -> None:
        js.clearTimeout(self._timer)
        if self._box.value.strip():
            self._begin(js.TextEncoder.new().encode(self._box.value))
        elif self._input is not None:
            self._begin(self._input)

    def do_open_file(self) -> None:
        dom.element("tour-file").click()

    def render(self) -> "Saying":
        verdict, scene = self._verdict, self.app.board.scene
        self.has_tour = bool(verdict and verdict["verdict"] == "tour")
        self.render_transport()
        self._list(verdict)
        scene.marks = self.conditions() + self.proof(verdict if self.status else None)
        if not self._has_subject:
            return "ready", t("check.invite"), ()
        if not verdict or not self.frame:
            return "running", t("check.reading"), ()
        if not self.status:
            return self.in_progress(t("status.showing"), "")
        sentences = verdict["summary"][: 1 if self.has_tour else 2]
        state = "found" if self.has_tour else "ready" if verdict["finishable"] else "gave-up"
        if verdict["verdict"] == "invalid" or verdict["finishable"] is False:
            state = "impossible"
        return (
            state,
            " ".join([text.say(sentence) for sentence in sentences]),
            self._offers(verdict),
        )

    @property
    def _has_subject(self) -> bool:
        return self._input is not None or any(self.settings.get(k) for k in ("prefix", "clues"))

    def _offers(self, verdict: "dict[str, Any]") -> "list[Offer]":
        offers: list[Offer] = []
        if completion := verdict["completion"]:
            offers.append((t("offer.finish"), lambda: self._show(completion)))
        if self.has_tour:
            offers.append((t("offer.replay"), lambda: self.app.do("run")))
        if verdict["verdict"] != "invalid" and self.settings.area <= LIMITS["play"]:
            offers.append(self.offer("play", {"mode": "play"}))
        return offers

    def _list(self, verdict: "dict[str, Any] | None") -> None:
        """The properties, how the input was read, and the gallery."""
        listed = (self._key, verdict is None, len(self._gallery), text.lang)
        if listed == self._listed:
            return
        self._listed, facts = listed, []
        credited = [tour for tour in self._gallery if self._is_shown(tour["values"])]
        if verdict:
            facts = [t("check.credit", who=_who(tour), source=tour["source"]) for tour in credited]
            told = verdict["summary"][1 if self.has_tour else 2 :] + verdict["reading"]
            facts += [text.say(sentence) for sentence in told]
            if not verdict["linked"]:
                facts.append(t("check.unlinked"))
        dom.element("facts").replaceChildren(*[dom.make("li", fact) for fact in facts])
        if dom.element("gallery").lang != text.lang and self._gallery:
            buttons = [
                dom.make("button", _who(tour), value=at, title=tour["source"])
                for at, tour in enumerate(self._gallery)
            ]
            dom.element("gallery").replaceChildren(*buttons)
            dom.element("gallery").lang = text.lang

    def _is_shown(self, values: dict[str, str]) -> bool:
        return all(self.settings.get(key) == values[key] for key in _CARRIED)

    def _show(self, values: dict[str, str]) -> None:
        changes = {"start": ""}
        changes.update(values)
        self.app.change(changes, push=True)

    def _begin(self, content: "Any") -> None:
        self._input, self._verdict, self.frame = content, None, None
        self._key += 1
        self._box.className = "aside" if content is None else ""  # it is not what is shown
        if content is not None:
            self.app.relabel({key: self.settings.get(key) * (key == "size") for key in _CARRIED})
        else:
            self.app.board.set_up(self.settings)
        step = self.settings.get("step")
        self.running, self.paused = False, bool(step)
        self.send(int(step) if step else None)
        self.app.invalidate()

    def _ask_gallery(self) -> None:
        if not self._gallery:
            self.ask("side", {"job": "gallery"})

    def _typed(self, _: object) -> None:
        js.clearTimeout(self._timer)
        self._box.placeholder = ""
        typed = self._box.value.strip()
        if self.app.mode is self and len(typed) > 3:  # one square is a start, not a 1×1 tour
            self._timer = js.setTimeout(self.do_check, _TYPING)
        elif self.app.mode is self and not typed and self._input is not None:
            self.app.change(dict.fromkeys(("start", "holes", "prefix", "clues"), ""), push=False)

    def _pasted(self, event: "Any") -> None:
        """A text too long for the box is judged as a file would be."""
        pasted = js.Blob.new(js.Array.of(event.clipboardData.getData("text")))
        if pasted.size > _SHOWN:
            event.preventDefault()
            self._read(pasted, t("check.pasted"))

    def _opened(self, event: "Any") -> None:
        if file := event.target.files.item(0):
            self._read(file, file.name)
        event.target.value = ""

    def _dropped(self, event: "Any") -> None:
        if self.app.mode is self and event.dataTransfer.types.includes("Files"):
            event.preventDefault()
            if event.type == "drop" and (file := event.dataTransfer.files.item(0)):
                self._read(file, file.name)

    def _read(self, blob: "Any", name: str) -> None:
        def judge(content: "Any") -> None:
            if self.app.mode is self:
                self.close()
                self._box.value = ""
                self._box.placeholder = t("check.holding", name=name, bytes=int(blob.size))
                self._begin(content)

        if not 0 <= blob.size <= _LARGEST_FILE:
            self.app.status.notice(t("check.too-large", name=name, limit=_LARGEST_FILE))
        else:
            blob.arrayBuffer().then(
                judge, lambda _: self.app.status.notice(t("check.unopened", name=name))
            )

    def _picked(self, event: "Any") -> None:
        if event.target.tagName == "BUTTON":
            self._show(self._gallery[int(event.target.value)]["values"])


def _who(tour: "dict[str, Any]") -> str:
    own = f"{tour['by']}, {tour['date']}"
    return t(
        "gallery.entry",
        who=text.optional("gallery." + tour["key"], own),
        size=tour["values"]["size"].replace("x", "×"),
    )


def modes(app: "App") -> dict[str, Mode]:
    return {"check": Check(app)}

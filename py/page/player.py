"""A mode with a timeline: run, pause, step, scrub, and the speed."""

from page import dom, text
from page.mode import Mode
from page.text import t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.app import App
    from page.status import Saying

SPEEDS = ("1", "2", "5", "10", "20", "50", "100", "200", "1000", "10000", "100000", "max")
_DEFAULT_SPEEDS = ((100, "5"), (400, "20"), (2_500, "200"), (10_000, "1000"))  # up to an area
_NOTCHES = 10_000  # on the scrubber, at most
_HOP = 200  # milliseconds


class Player(Mode):
    """The worker owns the position. `frame` is its latest word on it."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.frame: dict[str, Any] | None = None
        self.step = 0  # where the timeline is, or has been asked to go
        self._answered = False  # whether the latest request has had a frame
        self.paused = False

    def request(self) -> "dict[str, Any]":
        """The job to play back."""
        raise NotImplementedError

    def data(self) -> "Any":
        """A buffer that goes with the request."""
        return None

    def take(self, frame: "dict[str, Any]", buffers: "list[Any]", hop: float) -> None:
        """Put a new frame's picture in the scene."""
        self.app.board.scene.show(frame["picture"], buffers, hop)

    @property
    def speed(self) -> str:
        fitting = [speed for area, speed in _DEFAULT_SPEEDS if self.settings.area <= area]
        return self.settings.get("speed") or (fitting[0] if fitting else "max")

    @property
    def status(self) -> "str | None":
        """The answer, if the timeline is at its end."""
        return self.frame["status"] if self.frame and self._answered else None

    def open(self, run: bool) -> None:
        self.frame, self.paused = None, bool(self.settings.get("step"))
        self.running = run and not self.paused
        self.send(int(self.settings.get("step") or 0))

    def resume(self) -> None:
        self.send(self.step)

    def send(self, step: "int | None", **extra: object) -> None:
        """Ask for the timeline from this step, or from wherever it is."""
        request = self.request()
        request.update(extra)
        request.update(step=step, speed=self.speed if self.running else None)
        request["view"] = self.app.lens.reset()
        self.step = self.step if step is None else step
        self._answered = False
        self.ask("main", request, self.data())

    def reply(self, lane: str, body: "dict[str, Any]", buffers: "list[Any]") -> None:
        hop = min(_HOP, 1000 / float(self.speed)) if self.running and self.speed != "max" else _HOP
        stepped = self.frame and abs(body["step"] - self.frame["step"]) == 1
        self.take(body, buffers, hop if stepped and not self.app.board.is_calm else 0)
        self.frame, self._answered = body, True
        if body["motion"] != "seeking":
            self.step = body["step"]
        if not body["motion"]:
            self.running = False
            self.app.note({"step": str(self.step) if self.paused and not body["status"] else ""})

    def seek(self, step: int, **extra: object) -> None:
        self.running, self.paused = False, True
        self.send(max(step, 0), **extra)

    def refresh(self) -> None:
        """Ask again from where the timeline is, or is heading."""
        self.send(None if self._answered and not self._seeking else self.step)

    def do_run(self) -> None:
        if self.running or self._seeking:
            self.running, self.paused = False, True
            self.send(None if self.frame else self.step)
        else:
            self.running, self.paused = True, False
            self.app.note({"step": ""})
            self.send(0 if self.status else self.step)

    def do_rewind(self) -> None:
        self.paused = not self.running
        self.send(0)

    def do_back(self) -> None:
        self.seek(self.step - 1)

    def do_forward(self) -> None:
        self.seek(self.step + 1)

    def do_finish(self) -> None:
        self.running, self.paused = True, False
        self.app.note({"speed": "max", "step": ""})
        self.refresh()

    def do_speed(self) -> None:
        self.app.note({"speed": SPEEDS[int(dom.element("speed").value)]})
        if self.running:
            self.refresh()

    def do_scrub(self) -> None:
        slider = dom.element("scrubber")
        if self.frame:
            self.seek(self.frame["furthest"] * int(slider.value) // max(int(slider.max), 1))

    @property
    def _seeking(self) -> bool:
        return self.frame is not None and self.frame["motion"] == "seeking"

    def render_transport(self) -> None:
        speed, slider, step = self.speed, dom.element("scrubber"), self.step
        self.render_run(self.running or self._seeking)
        notch = len([stop for stop in SPEEDS[:-1] if speed == "max" or float(stop) < float(speed)])
        label = t("transport.max")
        if speed == "1":
            label = t("transport.one-rate")
        elif speed != "max":
            label = t("transport.rate", rate=text.brief(int(speed)) if speed.isdigit() else speed)
        dom.element("speed").value = notch
        dom.put("speed", "aria-valuetext", label)
        dom.write("speed-label", label)
        furthest = max(self.frame["furthest"] if self.frame else 0, step)
        slider.max = notches = min(furthest, _NOTCHES)
        slider.value = -(-step * notches // max(furthest, 1))
        dom.put("scrubber", "disabled", not furthest)
        if not self.running:
            dom.put("scrubber", "aria-valuetext", t("transport.step-of", step=step, of=furthest))

    def in_progress(self, running: str, ready: str) -> "Saying":
        """How things stand while there is no answer. A pause counts once the worker has stopped."""
        if self._seeking:
            return "running", t("status.seeking"), ()
        if self.running or (self.frame and self.frame["motion"]):
            return "running", running, ()
        if not self.paused:
            return "ready", ready, ()
        if not self.frame:
            return "running", t("status.seeking"), ()
        return "paused", t("status.paused", step=self.frame["step"]), ()

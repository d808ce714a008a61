"""Moving along a timeline at the speed that the page asks for, with a reply for each frame."""

import time
from collections.abc import Callable, Generator
from typing import TypeAlias

from worker.job import Job, Message, Signal, Sleep
from worker.timeline import Scrubbable

_FRAME = 1 / 20  # seconds between replies, at least
_BURST = 0.0015  # seconds of search between pauses
_NEVER = 10**30  # a step that no search reaches

# Sends a frame. Its argument says how the timeline is moving: "running", "seeking" or not at all.
Show: TypeAlias = Callable[[str | None], Job]


def play_back(timeline: Scrubbable, request: Message, show: Show) -> Job:
    """Go to `step` if there is one, and then, if there is a `speed`, run on to the end."""
    player, speed = _Player(timeline, show), request.get("speed")
    yield from player.seek(timeline.step if request.get("step") is None else request["step"])
    if speed == "max":
        yield from player.seek(_NEVER, "running")
    elif speed:
        yield from player.pace(float(speed))
    yield from show(None)


class _Player:
    def __init__(self, timeline: Scrubbable, show: Show) -> None:
        self.timeline, self.show = timeline, show
        self.effort = 100
        self.frame_due = time.monotonic() + _FRAME

    def seek(self, target: int, motion: str = "seeking") -> Generator[Signal, None, None]:
        timeline = self.timeline
        while True:
            began, before = time.monotonic(), timeline.step
            yield from timeline.approach(target, self.effort)
            now = time.monotonic()
            if timeline.step - before == self.effort:
                fitting = self.effort * _BURST / max(now - began, 1e-6)
                self.effort = max(1, min(2 * self.effort, int(fitting)))
            if timeline.step == target or timeline.ended:
                return
            yield 0
            if now >= self.frame_due:
                yield from self._frame(motion, share=0.1)

    def pace(self, speed: float) -> Job:
        origin, first = time.monotonic(), self.timeline.step
        while not self.timeline.ended:
            yield from self._frame("running", share=0.5)
            step_due = origin + (self.timeline.step + 1 - first) / speed
            yield Sleep(max(step_due, self.frame_due) - time.monotonic())
            target = first + int((time.monotonic() - origin) * speed)
            yield from self.seek(max(target, self.timeline.step + 1), "running")

    def _frame(self, motion: str, share: float) -> Job:
        """Send a frame, and put off the next so that frames take only their share of the time."""
        began = time.monotonic()
        yield from self.show(motion)
        self.frame_due = began + max(_FRAME, min(time.monotonic() - began, 0.05) / share)

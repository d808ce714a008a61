"""What every benchmark shares: a timer, and a figure with its target."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""  # the times that the ratio came from

    @property
    def met(self):
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    def __str__(self):
        target = ""
        if self.at_least is not None:
            target = f"≥ {self.at_least:g}"
        if self.at_most is not None:
            target = f"≤ {self.at_most:g}"
        verdict = "" if self.met else "MISSED "
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"| {self.name} | {value} {self.unit} | {target} | {verdict}{self.detail} |"


def best_time(action, repeats=5):
    """The shortest of several runs, in seconds."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return min(times)

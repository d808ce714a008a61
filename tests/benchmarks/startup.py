"""A cold start, against the boot of a bare stock Pyodide."""

import gzip
from pathlib import Path
from statistics import median

from benchmarks.browsing import site_in_browser
from benchmarks.measure import Figure
from browser.harness import Handler
from knights_tour.site.fetching import fetch_npm
from knights_tour.site.pins import PYODIDE

RUNS = 9
LINK = "#size=8x8&start=a3&method=warnsdorff&speed=max"
BARE = """<!doctype html><body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.dataset.state = "found";
</script>"""
CLOCKS = """
window.controls = until(() => document.body.classList.contains("awake"));
window.found = inState("found");
"""


def add_bare_page(site):
    (site / "bare").mkdir()
    for name, content in (fetch_npm(PYODIDE) | {"index.html": BARE.encode()}).items():
        (site / "bare" / name).write_bytes(content)


def figures():
    sent = set()

    class Counting(Handler):
        def copyfile(self, source, output):
            sent.add(Path(source.name))
            super().copyfile(source, output)

    bare, controls, tour = [], [], []
    with site_in_browser(add_bare_page, Counting) as opened:
        for _ in range(RUNS):
            with opened("bare/", CLOCKS) as page:
                bare.append(page.evaluate("found"))
            sent.clear()
            with opened(LINK, CLOCKS) as page:
                controls.append(page.evaluate("controls"))
                tour.append(page.evaluate("found"))
        files = [path.read_bytes() for path in sent]
    for name, times, target in (("Controls ready", controls, 0.2), ("First 8×8 tour", tour, 0.6)):
        detail = f"{median(times):.0f} ms against {median(bare):.0f} ms"
        yield Figure(name, median(times) / median(bare), at_most=target, detail=detail)
    zipped = sum(len(gzip.compress(content, 6)) for content in files)
    detail = f"{len(files)} files; {zipped / 1e6:.1f} MB from a host that uses gzip"
    yield Figure("Bytes for the first tour", sum(map(len, files)) / 1e6, "MB", detail=detail)

"""The built site in Chromium, for the benchmarks that need it."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from browser.harness import Handler, hosted, launch
from knights_tour import site

# `until(test)` resolves, with the time, as soon as a change to the document makes the test true.
PROBES = """
window.until = (test) => new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (document.body && test()) { observer.disconnect(); resolve(performance.now()); }
  });
  observer.observe(document, {subtree: true, childList: true, attributes: true});
});
window.inState = (state) => until(() => document.body.dataset.state == state);
window.rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
  .observe({type: "longtask"});
"""


@contextmanager
def site_in_browser(prepare=None, handler=Handler):
    """Yields a function that opens a path in a fresh context, which has nothing cached."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site.build(Path(folder))
        if prepare:
            prepare(Path(folder))
        with hosted(folder, handler) as url, launch(playwright) as browser:

            @contextmanager
            def opened(path, script=""):
                viewport = {"width": 1366, "height": 768}
                with browser.new_context(viewport=viewport, service_workers="block") as context:
                    page = context.new_page()
                    page.add_init_script(PROBES + script)
                    page.wait_for_timeout(700)  # for the new window's own start-up
                    page.goto(url + path, wait_until="commit")
                    yield page

            yield opened

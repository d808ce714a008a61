"""PyScript's entry: install the core bundle and start the page."""

import js
import loader

try:
    if problem := await loader.install("core"):
        raise OSError(problem)
    from page.app import main

    js.bootNotice.started()
    await main()
except Exception:
    js.bootNotice.failed()
    raise

"""PyScript's entry: install the core bundle and start the page."""

import js
import loader

try:
    if problem := await loader.install("core"):
        raise OSError(problem)
    from page import app

    js.bootNotice.started()
    await app.main()
except Exception:
    js.bootNotice.failed()
    raise

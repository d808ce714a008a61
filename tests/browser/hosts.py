"""A static host whose files can go missing, stall, break off or change."""

import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from browser import harness


class Unreliable:
    """A fault strikes every path that holds its key, such as `pyodide/`."""

    def __init__(self, folder):
        self.folder, self.url = folder, ""
        self.faults = {}  # "missing", "stalled", "cut" or "mistyped"
        self.endings = {}  # bytes to add to a file
        self.requests = []
        self.mended = threading.Event()

    def mend(self):
        """End every fault, and let stalled downloads go on."""
        mended, self.mended, self.faults = self.mended, threading.Event(), {}
        mended.set()

    def was_asked_for(self, key):
        return any(key in path for path in self.requests)


@contextmanager
def unreliable(folder):
    host = Unreliable(folder)

    class Handler(harness.Handler):
        def do_GET(self):
            path, mended = urlsplit(self.path).path, host.mended
            fault, ending = _lookup(host.faults, path), _lookup(host.endings, path)
            host.requests.append(path)
            file = Path(host.folder, path.removeprefix(harness.SUB_PATH) or "index.html")
            if fault == "missing" or not file.is_file():
                return self.send_error(404)
            content = file.read_bytes() + (ending or b"")
            self.send_response(200)
            self.send_header("Content-Length", len(content))
            mistyped = fault == "mistyped"
            self.send_header("Content-Type", "text/plain" if mistyped else self.guess_type(file))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            half = len(content) // 2
            self.wfile.write(content[:half])
            if fault == "stalled":
                mended.wait()
            if fault != "cut":
                self.wfile.write(content[half:])
            return None

    with harness.hosted(folder, Handler) as host.url:
        try:
            yield host
        finally:
            host.mend()


def _lookup(table, path):
    return next((value for key, value in list(table.items()) if key in path), None)

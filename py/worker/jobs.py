"""The jobs that the page can ask for. Each is imported when it is first asked for."""

from importlib import import_module

from worker.job import Job, Message

_MODULES = {
    "watch": "watch",
    "forecast": "watch",
    "look": "stage",
    "point": "stage",
    "play": "play",
    "race": "compare",
    "starts": "compare",
    "check": "check",
    "gallery": "check",
    "export": "export",
}


def start(request: Message, data: bytes | None) -> Job:
    name = request["job"]
    module = import_module(f"worker.{_MODULES[name]}")
    job: Job = getattr(module, name)({**request, "data": data})
    return job

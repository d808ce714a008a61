"""What else has to change when one setting does."""

from page.settings import KEYWORDS, Settings

_ON_BOARD = ("end", "holes", "prefix", "redo", "clues")
_ENTRY_KEYS = ("mode", "size", "holes", "method", "start", "race", "map")


def edited(before: Settings, changes: dict[str, str]) -> Settings:
    """The settings after a change, less whatever belonged to the old board or the old start."""
    values = dict(before.values)
    stale = ["step"]
    if Settings({"size": changes.get("size", before.get("size"))}).size != before.size:
        stale += _ON_BOARD
        if Settings({"size": changes["size"], "start": before.get("start")}).problems:
            stale.append("start")
    if changes.get("start", before.get("start")).lower().replace(" ", "") != before.get("start"):
        stale += ["prefix", "redo"]
    for key in stale:
        values.pop(key, None)
    values.update(changes)
    if changes.get("end") and not before.takes("end"):
        values["method"] = [name for name in KEYWORDS if "end" in KEYWORDS[name]][0]
    return Settings(values)


def is_new_entry(before: Settings, after: Settings) -> bool:
    """Whether the change is one that Back should undo."""
    return any(before.get(key) != after.get(key) for key in _ENTRY_KEYS)

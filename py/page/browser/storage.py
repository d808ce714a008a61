"""What the page stores. Where storage is denied, it does without them."""

import js
import loader

from knights_tour.portable.wording import LANGUAGES

_LANGUAGE = "knights-tour.lang.1"  # static/js/notice.js reads it too
_DRAFTS = "knights-tour.programs.1"
_HUGE = "knights-tour.huge.1"
_PLAY = "knights-tour.play."  # and a key that names its own version
_at_risk = False
_drafts = ""
_refused: dict[str, str] = {}


def language() -> str:
    chosen = loader.attempt("localStorage", "getItem", _LANGUAGE)
    return str(chosen) if chosen in LANGUAGES else ""


def remember(lang: str) -> None:
    loader.attempt("localStorage", "setItem", _LANGUAGE, lang)


def drafts() -> str:
    stored = loader.attempt("localStorage", "getItem", _DRAFTS)
    return stored if isinstance(stored, str) else _drafts


def keep_drafts(stored: str) -> None:
    """Where storage is denied, they last for this visit."""
    global _drafts
    _drafts = stored
    loader.attempt("localStorage", "setItem", _DRAFTS, stored)


def saved() -> dict[str, str]:
    """All that Play has kept. What the device has refused lasts for this visit."""
    denied = loader.attempt("localStorage", "getItem", _PLAY) is False
    keys = [] if denied else js.Object.keys(js.localStorage)
    kept = {k[len(_PLAY) :]: str(js.localStorage.getItem(k)) for k in keys if k.startswith(_PLAY)}
    kept.update(_refused)
    return kept


def save(key: str, text: str) -> None:
    _refused[key] = text
    if loader.attempt("localStorage", "setItem" if text else "removeItem", _PLAY + key, text):
        del _refused[key]


def crashed() -> bool:
    """iOS kills a tab that runs out of memory, with no event, and then opens its address again."""
    return bool(loader.attempt("sessionStorage", "getItem", _HUGE) == "1")


def beware(at_risk: bool) -> None:
    """Mark a huge board's time on screen. Only an orderly end of the page takes the mark away."""
    global _at_risk
    if at_risk != _at_risk:
        _at_risk = at_risk
        _mark(at_risk)


def _mark(at_risk: bool) -> None:
    loader.attempt("sessionStorage", "setItem", _HUGE, "1" if at_risk else "0")


js.window.addEventListener("pagehide", lambda _: _mark(False))
js.window.addEventListener("pageshow", lambda event: _mark(_at_risk) if event.persisted else None)

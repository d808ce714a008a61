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


def saved() -> "dict[str, str] | None":
    """All that Play has kept; None where storage is denied."""
    if loader.attempt("localStorage", "getItem", _PLAY) is False:
        return None
    keys = [key for key in js.Object.keys(js.localStorage) if key.startswith(_PLAY)]
    return {key[len(_PLAY) :]: str(js.localStorage.getItem(key)) for key in keys}


def save(key: str, text: str) -> None:
    loader.attempt("localStorage", "setItem" if text else "removeItem", _PLAY + key, text)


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

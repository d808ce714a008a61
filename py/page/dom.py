"""Small helpers over the document. Setters touch it only when a value has changed."""

import js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_found: "dict[str, Any]" = {}
_written: dict[tuple[str, str], object] = {}


def element(name: str) -> "Any":
    """The element with this id."""
    if name not in _found:
        _found[name] = js.document.getElementById(name)
    return _found[name]


def every(selector: str, within: "Any" = None) -> "list[Any]":
    found = (within or js.document).querySelectorAll(selector)
    return [found.item(at) for at in range(found.length)]


def put(name: str, field: str, value: object) -> None:
    """Set a property, or an `aria-` or `data-` attribute, that only the page itself changes."""
    if _written.get((name, field), put) != value:
        _written[name, field] = value
        if "-" in field:
            element(name).setAttribute(field, value)
        else:
            setattr(element(name), field, value)


def write(name: str, text: str) -> None:
    put(name, "textContent", text)


def reveal(name: str, shown: object) -> None:
    put(name, "hidden", not shown)


def flag(name: str, attribute: str, on: object) -> None:
    put(name, attribute, "true" if on else "false")


def make(tag: str, text: str = "", **attributes: object) -> "Any":
    """A new element. An underscore in an attribute's name is a hyphen."""
    made = js.document.createElement(tag)
    made.textContent = text
    for name, value in attributes.items():
        made.setAttribute(name.strip("_").replace("_", "-"), value)
    return made


def clone(template: str) -> "Any":
    return js.document.importNode(element(template).content.firstElementChild, True)


def focused_id() -> str:
    return str(js.document.activeElement.id)


def refocus(name: str) -> None:
    """Give the focus back to a control that was built again."""
    if name and (control := js.document.getElementById(name)):
        control.focus()


def bag(**fields: object) -> "Any":
    """A plain JavaScript object."""
    made = js.Object.new()
    for name, value in fields.items():
        setattr(made, name, value)
    return made


def now() -> float:
    """Milliseconds since the page opened."""
    return float(js.performance.now())

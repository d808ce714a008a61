"""The registry of methods. It feeds the page's dropdown, the command line and the docs."""

from knights_tour.methods.auto import Auto
from knights_tour.methods.search import Search

METHODS: dict[str, type[Search]] = {
    "auto": Auto,
}

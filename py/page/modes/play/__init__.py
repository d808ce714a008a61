"""Play: tours by hand, the ladder, and clue puzzles."""

from knights_tour.errors import excerpt
from page.modes.play import ladder
from page.modes.play.game import moved_to
from page.modes.play.puzzle import Puzzle
from page.modes.play.shelf import Shelf
from page.modes.play.tour import Tour
from page.state import edits, keys
from page.state.model import Mode, State
from page.state.settings import Settings

KINDS = ("play", "puzzle", "resume")  # of the stand-ins that `begin` takes over from


def begin(state: State) -> Mode:
    """The game that the link describes or, on a first look at the tab, the one in hand."""
    settings, shelf = state.settings, Shelf(state)
    name, boardless = settings.get("ladder"), settings.pick(keys.PROBLEM) == {"size": "8x8"}
    if state.mode.kind == "resume":
        settings = moved_to(settings, shelf.in_hand() or shelf.next_rung() or ladder.board(0))
    elif name in ladder.NAMES and boardless:
        settings = moved_to(settings, ladder.board(ladder.NAMES.index(name)))
    elif name and boardless:
        values = {"keyword": "ladder", "text": excerpt(name), "methods": ladder.NAMES}
        state.problems = state.problems + [{"code": "link.choice", "values": values}]
    if settings.get("ladder") and not settings.pick(["prefix", "redo"]):
        settings = Settings(dict(settings.values, **shelf.resumed(settings.values)))
    if settings.get("ladder") and not ladder.is_rung(settings):
        settings = edits.edited(settings, {"ladder": ""})
    game = Puzzle(settings) if settings.screen == "puzzle" else Tour(settings)
    game.recall(shelf.record(settings))
    return game

"""Compare mode: a race between methods, or a map of one method's cost from every start."""

from page.compare.race import Race
from page.compare.starts import Starts
from page.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.app import App


def modes(app: "App") -> dict[str, Mode]:
    return {"compare": Race(app), "map": Starts(app)}

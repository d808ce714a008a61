"""What the user is told while the site is made: progress, and why it failed."""

import sys

from knights_tour.errors import InputError
from knights_tour.messages import say


class SiteError(InputError):
    """The site could not be built or served."""


def announce(code: str, **values: str) -> None:
    print(say(code, values), file=sys.stderr, flush=True)

"""The command line. Results go to stdout; progress and messages go to stderr."""

from collections.abc import Sequence
from importlib import import_module

from knights_tour.cli.arguments import parser
from knights_tour.cli.console import Exit, tell
from knights_tour.errors import InputError
from knights_tour.messages import say


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        module, command = arguments.run.split(".")
        return int(getattr(import_module(f"{__name__}.{module}"), command)(arguments))
    except InputError as error:
        tell(str(error))
    except MemoryError:
        tell(say("cli.memory", {}))
    except KeyboardInterrupt:
        tell(say("cli.interrupted", {}))
        return Exit.INTERRUPTED
    return Exit.BAD_INPUT

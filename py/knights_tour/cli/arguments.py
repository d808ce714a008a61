"""The commands and their flags. Values are checked by the package, which words the errors."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from functools import partial
from pathlib import Path

from knights_tour.formats import FORMATS
from knights_tour.methods import METHODS
from knights_tour.names import is_number
from knights_tour.options import TIES, Options


def parser() -> ArgumentParser:
    """A parser whose result names, in `run`, the module and function of the command."""
    root = ArgumentParser(
        prog="knights-tour",
        description="A knight's tour of any board, or the reason none exists.",
        epilog="Exit codes: 0 a tour, 1 impossible or not a tour, 2 bad input, 3 gave up.",
    )
    commands = root.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, module: str, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        added.set_defaults(run=f"{module}.{name}")
        return added

    serve = command("serve", "hosting", "serve the page on 127.0.0.1 and open it")
    serve.add_argument("--port", type=_port, metavar="N", help="default: a free one")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")

    build = command("build", "hosting", "write the page as a static folder for any host")
    build.add_argument("folder", type=Path, metavar="DIR", help="created if it is missing")

    _add_solve_flags(command("solve", "solving", "find a tour, or the reason none exists"))

    check = command("check", "checking", "check a tour, however it is written")
    check.add_argument("file", metavar="FILE", help="a matrix or a list of squares; - is stdin")
    check.add_argument("--size", metavar="WxH", help="the board; default: detected")
    check.add_argument("--format", type=str.lower, choices=("text", "json"), default="text")
    return root


def _add_solve_flags(solve: ArgumentParser) -> None:
    solve.add_argument("size", metavar="SIZE", help="WIDTHxHEIGHT, or 8 for 8x8")

    flag = solve.add_argument_group("the tour", argument_default=SUPPRESS).add_argument
    squares = partial(flag, action="extend", nargs="+")
    flag("--start", metavar="SQUARE", help="first square; default: one that works")
    flag("--end", metavar="SQUARE", help="last square")
    flag("--closed", action="store_true", help="end a knight's move from the start")
    squares("--holes", metavar="SQUARES", help="squares removed, as c3,d4")
    squares("--prefix", metavar="SQUARES", help="the opening squares, as a1,b3,c5")
    squares("--clues", metavar="CLUES", help="fixed move numbers, as c3:17,f6:41")

    flag = solve.add_argument_group("the search", argument_default=SUPPRESS).add_argument
    flag("--method", default="auto", help=f"{', '.join(METHODS)}; default: %(default)s")
    flag("--order", metavar="DIGITS", help=f"move priority; default: {Options.order}")
    flag("--ties", help=f"Warnsdorff's tie-break: {', '.join(TIES)}; default: {Options.ties}")
    flag("--repair", action=BooleanOptionalAction, help="go on when Warnsdorff's rule is stuck")
    flag("--search-anyway", action="store_true", help="search where a theorem says impossible")
    flag("--max-steps", type=_count, metavar="N", help="give up after so many steps")
    flag("--seed", type=_count, metavar="N", help="picks among tours; default: 0")

    flag = solve.add_argument_group("the output").add_argument
    formats = f"{', '.join(FORMATS)}; default: by the file's extension, else matrix"
    flag("--format", type=lambda text: text.strip().lower(), help=formats)
    flag("-o", "--output", type=Path, metavar="FILE", help="default: stdout")


def _count(text: str) -> int | str:
    """A number if the text is one, thousands grouped or not; else the text, to be refused."""
    digits = text.strip().replace("_", "").replace(",", "")
    return int(digits) if is_number(digits) else text


def _port(text: str) -> int:
    if not is_number(text) or int(text) > 65_535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)

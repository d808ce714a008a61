"""The independently computed answers in `data/truth`."""

import json
from pathlib import Path


def table(name):
    """A table's rows by board size, without its notes."""
    rows = json.loads((Path(__file__).parent / "data/truth" / f"{name}.json").read_text("utf-8"))
    return {size: row for size, row in rows.items() if size[0].isdigit()}

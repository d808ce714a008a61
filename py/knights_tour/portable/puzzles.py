"""What puzzles there are, and which is the day's."""

LEVELS = ("easy", "medium", "hard")
SIDES = range(5, 11)


def daily(year: int, month: int, day: int) -> tuple[int, str, int]:
    """The size, the level and the seed of a date's puzzle."""
    return 6, "medium", year * 10_000 + month * 100 + day

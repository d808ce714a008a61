"""Help for a player: the next deduction, and the solutions to hold the entries against."""

from knights_tour.puzzles.hints import Hint, next_step
from knights_tour.puzzles.searching import solutions

__all__ = ["Hint", "next_step", "solutions"]

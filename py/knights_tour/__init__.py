"""Knight's tours: a tour of any board, or the reason none exists."""

from knights_tour.errors import InputError
from knights_tour.reason import Reason
from knights_tour.result import Result, Status
from knights_tour.solver import solve
from knights_tour.tour import Tour

__all__ = ["InputError", "Reason", "Result", "Status", "Tour", "solve"]

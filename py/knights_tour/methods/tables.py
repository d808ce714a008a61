"""A value for every square: a list on a small board, worked out on demand on a large one."""

from collections.abc import Callable
from typing import Self, TypeAlias, TypeVar

from knights_tour.work import SMALL

T = TypeVar("T")


class _OnDemand(dict[int, T]):
    def __init__(self, value: Callable[[int], T]) -> None:
        self.value = value

    def __missing__(self, index: int) -> T:
        self[index] = value = self.value(index)
        return value

    def copy(self) -> Self:
        twin = type(self)(self.value)
        twin.update(self)
        return twin


Table: TypeAlias = list[T] | _OnDemand[T]


def table(length: int, value: Callable[[int], T]) -> Table[T]:
    return [value(index) for index in range(length)] if length <= SMALL else _OnDemand(value)


def copy_deeply(rows: Table[dict[int, int]]) -> Table[dict[int, int]]:
    twin = rows.copy()
    for index, row in enumerate(rows) if isinstance(rows, list) else rows.items():
        twin[index] = row.copy()
    return twin

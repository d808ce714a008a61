"""Seeded clue puzzles, each taken from a random tour, so that it has a solution."""

from random import Random

from knights_tour.model.board import Board

_REVERSALS = 200  # for each square, to shuffle a tour


def warnsdorff_tour(board, random):
    """Warnsdorff's rule from random starts with random ties. Such a tour circles inwards."""
    near = {square: set(board.neighbours(square)) for square in board.squares()}
    while True:
        path = [random.choice(list(near))]
        empty = near.keys() - path
        while steps := sorted(near[path[-1]] & empty):
            path.append(min(steps, key=lambda step: len(near[step] & empty) + random.random()))
            empty.remove(path[-1])
        if not empty:
            return path


def shuffled_tour(board, random):
    """Join an end to one of its neighbours and reverse the rest, until no pattern is left."""
    near = {square: board.neighbours(square) for square in board.squares()}
    path = warnsdorff_tour(board, random)
    for _ in range(_REVERSALS * board.count):
        if random.random() < 0.1:
            path.reverse()
        after = path.index(random.choice(near[path[-1]])) + 1
        path[after:] = path[: after - 1 : -1]
    return path


TOURS = {"warnsdorff": warnsdorff_tour, "shuffled": shuffled_tour}


def planted(side, percent, kind, seed=0):
    """The `clues` keyword for a square board, with so many in a hundred of the numbers."""
    board, random = Board(side, side), Random(f"{side} {percent} {kind} {seed}")
    tour = TOURS[kind](board, random)
    given = random.sample(range(board.count), round(board.count * percent / 100))
    return {board.name(tour[at]): at + 1 for at in sorted(given)}

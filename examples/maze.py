"""A breadth-first search through a maze. Run it with `termgrid play maze`."""

import random

WIDTH, HEIGHT = 77, 19
fps = 20


def neighbours(cell, distance=1):
    x, y = cell
    around = [(x + distance, y), (x, y + distance), (x - distance, y), (x, y - distance)]
    return [(x, y) for x, y in around if 0 < x < WIDTH - 1 and 0 < y < HEIGHT - 1]


def dig(chance):
    """The open cells: a random walk that backs up at dead ends, and a few shortcuts."""
    floor, trail = {(1, 1)}, [(1, 1)]
    while trail:
        x, y = trail[-1]
        onward = [cell for cell in neighbours((x, y), 2) if cell not in floor]
        if onward:
            trail.append(cell := chance.choice(onward))
            floor |= {cell, ((x + cell[0]) // 2, (y + cell[1]) // 2)}
        else:
            trail.pop()
    return floor | {(chance.randrange(2, WIDTH - 2, 2), y) for y in range(1, HEIGHT, 2)}


def picture(floor, marks):
    """A frame may have colour codes, as a program's output does."""
    wall = "\x1b[38;5;61;48;5;61m#\x1b[m"
    return [
        "".join(marks.get((x, y), " " if (x, y) in floor else wall) for x in range(WIDTH))
        for y in range(HEIGHT)
    ]


def frames():
    floor, goal = dig(random.Random(4)), (WIDTH - 2, HEIGHT - 2)
    came_from, frontier, steps = {(1, 1): None}, [(1, 1)], 0
    while goal not in came_from:
        reached = {n: c for c in frontier for n in neighbours(c) if n in floor - came_from.keys()}
        came_from |= reached
        frontier, steps = list(reached), steps + 1
        marks = dict.fromkeys(came_from, ".") | dict.fromkeys(frontier, "@") | {goal: "X"}
        yield picture(floor, marks), f"Searching, {steps} steps out"
    cell = goal
    while cell:
        marks[cell], cell = "\x1b[38;5;214;48;5;214mO\x1b[m", came_from[cell]
        yield picture(floor, marks), f"The shortest way is {steps} steps"

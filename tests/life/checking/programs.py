"""Small Life implementations with each known bug, and common board output layouts."""

import random
import re
from functools import partial
from operator import or_


def torus(y, x, height, width):
    return y % height, x % width


def inside(y, x, height, width):
    return (y, x) if 0 <= y < height and 0 <= x < width else None


def life_step(grid, find=torus, in_place=False, counts=or_, born=(3,), survive=(2, 3)):
    height, width = len(grid), len(grid[0])
    new = [row[:] for row in grid]
    seen = new if in_place else grid
    for y in range(height):
        for x in range(width):
            around = [(y + a, x + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if counts(a, b)]
            places = filter(None, (find(a, b, height, width) for a, b in around))
            count = sum(seen[a][b] for a, b in places)
            new[y][x] = int(count in (survive if grid[y][x] else born))
    return new


def transposed(grid):
    return [list(column) for column in zip(*grid, strict=True)]


def dead_border(grid):
    new = life_step(grid)
    return [
        [0] * len(row) if y in (0, len(new) - 1) else [0, *row[1:-1], 0]
        for y, row in enumerate(new)
    ]


def finding(find):
    return partial(life_step, find=find)


def flat(number, h, w):
    return divmod(number, w) if 0 <= number < h * w else None


MISTAKES = {
    "no-wrap": finding(inside),
    "wraps-one-way": finding(lambda y, x, h, w: inside(y % h, x, h, w)),
    "wraps-one-way sideways": finding(lambda y, x, h, w: inside(y, x % w, h, w)),
    "corners": finding(lambda y, x, h, w: inside(y % h, x, h, w) or inside(y, x % w, h, w)),
    "corners by else-if": finding(
        lambda y, x, h, w: (y, x % w) if 0 <= y < h else flat(y % h * w + x, h, w)
    ),
    "negative-index": finding(lambda y, x, h, w: (y, x) if y < h and x < w else None),
    "flat-index": finding(lambda y, x, h, w: flat(y * w + x, h, w)),
    "flat-index that wraps": finding(lambda y, x, h, w: divmod((y * w + x) % (h * w), w)),
    "dead-rim": dead_border,
    "in-place": partial(life_step, in_place=True),
    "in-place with dead edges": partial(life_step, in_place=True, find=inside),
    "in-place by columns": lambda grid: transposed(life_step(transposed(grid), in_place=True)),
    "counts-itself": partial(life_step, counts=lambda a, b: True),
    "other-rule": partial(life_step, born=(3, 6)),
    "other-rule that keeps 4": partial(life_step, survive=(2, 3, 4)),
    "unknown guards": finding(lambda y, x, h, w: torus(y, x, h, w) if y < h - 1 or x else None),
    "unknown clamping": finding(lambda y, x, h, w: (min(max(y, 0), h - 1), min(max(x, 0), w - 1))),
}

# Each gives boards that are nothing like the true ones.
GROSS = {
    "unknown diagonals": partial(life_step, counts=lambda a, b: a and b),
    "unknown short loop": partial(life_step, counts=lambda a, b: (a or b) and a < 1 and b < 1),
    "unknown transposed lookup": finding(lambda y, x, h, w: (x % h, y % w)),
    "other-rule that keeps all": partial(life_step, survive=range(9)),
    "other-rule that keeps none": partial(life_step, survive=()),
    "other-rule of many births": partial(life_step, born=range(3, 9)),
}


def soup(seed, width=16, height=11):
    rng = random.Random(seed)
    return [[int(rng.random() < 0.4) for _ in range(width)] for _ in range(height)]


def grid_of(cells, width=12, height=9):
    return [[int((x, y) in cells) for x in range(width)] for y in range(height)]


GLIDER = {(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)}


def run_from(grid, frames=12, step=life_step):
    grids = [grid]
    while len(grids) < frames:
        grids.append(step(grids[-1]))
    return grids


def drawing(grid, marks=".O", gap="", ends=("", "")):
    return "".join(ends[0] + gap.join(marks[cell] for cell in row) + ends[1] + "\n" for row in grid)


def boxed(grid, marks, rule, side):
    line = rule * (len(grid[0]) * len(marks[0]) + 2) + "\n"
    return line + drawing(grid, marks, "", (side, side)) + line


def placed(text, row=1, column=1):
    """Position each line with a cursor move and no newline, as curses does."""
    return "".join(f"\x1b[{row + y};{column}H{line}" for y, line in enumerate(text.splitlines()))


def ruled(grid):
    rule = "+-" * len(grid[0]) + "+\n"
    return rule + drawing(grid, " X", "|", ("|", "|\n" + rule[:-1])) + "\n"


def in_halves(grid):
    rows = [*grid, [0] * len(grid[0])]
    pairs = (zip(rows[y], rows[y + 1], strict=True) for y in range(0, len(grid), 2))
    return "".join("".join(" ▀▄█"[a + 2 * b] for a, b in row) + "\n" for row in pairs)


def in_braille(grid):
    bits = [[1, 8], [2, 16], [4, 32], [64, 128]]

    def char(top, left):
        cells = (
            bits[y][x] * cell
            for y, row in enumerate(grid[top : top + 4])
            for x, cell in enumerate(row[left : left + 2])
        )
        return chr(0x2800 + sum(cells))

    columns = range(0, len(grid[0]), 2)
    return "".join("".join(char(y, x) for x in columns) + "\n" for y in range(0, len(grid), 4))


CLEAR = "\x1b[2J\x1b[H"
LAYOUTS = {
    "blank lines": lambda n, g: drawing(g) + "\n",
    "digits": lambda n, g: f"Generation {n}\n" + drawing(g, "01", " "),
    "lists": lambda n, g: drawing(g, "01", ", ", ("[", "]")) + "\n",
    "booleans": lambda n, g: drawing(g, ["False", "True"], ", ", ("[", "]")) + "\n",
    "tabs": lambda n, g: drawing(g, "01", "\t") + "\n",
    "spaces": lambda n, g: CLEAR + drawing(g, " *"),
    "spaced spaces": lambda n, g: drawing(g, " *", " ") + "\n",
    "doubled": lambda n, g: "\f" + drawing(g, ["  ", "██"]),
    "trimmed": lambda n, g: re.sub(" +\n", "\n", drawing(g, " #")) + "\n",
    "framed": lambda n, g: boxed(g, " @", "-", "|") + "\n",
    "framed in the live mark": lambda n, g: boxed(g, " #", "#", "#"),
    "framed in the dead mark": lambda n, g: boxed(g, "-o", "-", "|") + f"gen {n}\n",
    "ruled": lambda n, g: ruled(g),
    "run together": lambda n, g: drawing(g, "-#"),
    "spaces run together": lambda n, g: drawing(g, " o"),
    "coloured": lambda n, g: drawing(g, [".", "\x1b[32mO\x1b[0m"]) + "\n",
    "colour alone": lambda n, g: CLEAR + drawing(g, ["\x1b[47m  \x1b[m", "\x1b[42m  \x1b[m"]),
    "one character": lambda n, g: drawing(g, ["\x1b[90m■\x1b[m", "\x1b[93m■\x1b[m"]) + "\n",
    "reverse video": lambda n, g: "\x1b[H" + drawing(g, [" ", "\x1b[7m \x1b[m"]),
    "emoji": lambda n, g: drawing(g, "⬛⬜") + "\n",
    "a log": lambda n, g: (
        f"12:00:{n % 60:02} tick\n" + drawing(g, ".#", "", (f"12:00:{n % 60:02} ", ""))
    ),
    "row labels": lambda n, g: (
        "".join(f"{y:2} {drawing([r], '01')}" for y, r in enumerate(g)) + "\n"
    ),
    "curses": lambda n, g: placed(f"Life, no. {n}\n{boxed(g, ' o', '=', '|')}q to go on", 3, 7),
    "a side panel": lambda n, g: CLEAR + drawing(g, " o").replace("\n", f"   so on {n}\n", 2),
    "brackets": lambda n, g: CLEAR + drawing(g, [" .", "[]"]),
    "half blocks": lambda n, g: CLEAR + in_halves(g),
    "braille": lambda n, g: f"\x1b[Hgen {n}\n" + in_braille(g),
    "dashed heading": lambda n, g: f"--- Step {n} ---\n" + drawing(g, "01", "", ("|", "|")),
    "population": lambda n, g: CLEAR + f"Gen {n} Pop {sum(map(sum, g))}\n" + drawing(g, " 0"),
    "indented": lambda n, g: CLEAR + "\n" + drawing(g, " #", "", ("     ", "")),
    "a prompt at first": lambda n, g: (CLEAR if n > 1 else "Go on?\n\n") + drawing(g, " o"),
}


def output(grids, layout="blank lines", first=0):
    return "".join(LAYOUTS[layout](n, grid) for n, grid in enumerate(grids) if n >= first)


def aged(grids, marks):
    """Draw each cell by its last two states: dead, newborn, just dead and surviving."""
    pairs = zip([grids[0], *grids], grids, strict=False)
    codes = (
        [[2 * a + b for a, b in zip(*rows, strict=True)] for rows in zip(*pair, strict=True)]
        for pair in pairs
    )
    return "".join(CLEAR + drawing(grid, marks) for grid in codes)


def debug_lines(grid):
    return "".join(
        f"cell[{y}][{x}] = {cell}\n" for y, row in enumerate(grid) for x, cell in enumerate(row)
    )


MENUS = {
    "Russian": "Выберите начальное поле:\n1. Планер\n2. Ружьё\n3. Выход\n> \n",
    "Greek": "Παιχνίδι της ζωής\n\n1) τυχαίο\n2) αρχείο\n",
    "Chinese": "生命游戏\n1 随机\n2 文件\n请选择\n",
}

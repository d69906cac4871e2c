"""Every line that a plain terminal would have shown is in some frame."""

import random
from itertools import pairwise

import pytest

from tests.vt.test_cutter import ALTERNATE, screens

SIZE = (12, 6)


def random_line(rng, number):
    """Return writes that each put a label of their own on the screen, with padding before it.

    A move to the right follows spaces, since from the last column it would land on the label there.
    """
    paddings = ["", "  \t", "  \t\t", "漢" * rng.randrange(9), f"-\x1b[{rng.randrange(40)}b"]
    paddings += [
        f"  \x1b[{rng.randrange(14)}C",
        "  \x1b[12G漢",
        "👍🏽\x1b[31m",
        "x" * rng.randrange(30),
    ]
    count = rng.choice([1, 1, 4])
    return [rng.choice(paddings) + chr(0x3400 + 4 * number + n) for n in range(count)]


def random_move(rng):
    """Return codes that move to a row blank to the region's end, so no label is overwritten."""
    top = rng.randint(1, 4)
    bottom = rng.randint(top + 1, 6)
    region = f"\x1b[{top};{bottom}r"
    return rng.choice(
        [
            *["\r\n"] * 8,
            *["\x1bE", "\r\x1bD", "\r\v", "\r\n\r\n"],
            f"{region}\x1b[{bottom}H\n",
            f"{region}\x1b[{top}H\x1bM\x1bM\x1b[{bottom}H\n",
            f"{region}\x1b[?6h\x1b[9H\n\x1b[?6l\x1b[{bottom}H",
            f"{region}\x1b[2S\x1b[{bottom - 1}H",
            f"{region}\x1b[{top}H\x1b[M\x1b[{bottom}H",
            f"\x1b[r\x1b[{top}H\x1b[6L",
            "\x1b[r\x1b[2T\x1b[6H\n",
        ]
    )


def labels_in(screen):
    return {char for line in screen.lines() for char in line if "\u3400" <= char < "\u4000"}


@pytest.mark.parametrize("opening", ["", ALTERNATE])
@pytest.mark.parametrize("seed", range(60))
def test_every_line_of_random_output_appears_in_some_frame(opening, seed):
    rng = random.Random(seed)
    writes = [opening]
    for number in range(50):
        writes += [*random_line(rng, number), random_move(rng)]
    text = "".join(writes)
    cuts = [0, *sorted(rng.sample(range(len(text)), rng.choice([0, 5, 200]))), len(text)]
    pieces = [text[a:b] for a, b in pairwise(cuts)]
    found = screens(*pieces, gap=rng.choice([0, 0.005, 0.3]), size=SIZE)
    written = {char for char in text if "\u3400" <= char < "\u4000"}
    assert written - set().union(*map(labels_in, found)) == set()

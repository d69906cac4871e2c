import random
from pathlib import Path

import pytest

from termgrid.base import Box
from termgrid.life import open_world, read_pattern
from termgrid.life.analysis.escaping_ships import box_without_escaping_ships
from tests.life.reference import GLIDER, PLANE, moved, world_of
from tests.support import press, screen, watch

BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
LWSS = {(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)}  # flies west
GUN = Path(__file__).parents[2] / "seeds" / "gosper-gun.rle"


def box_of(cells):
    return box_without_escaping_ships(world_of(cells, field=PLANE))


@pytest.mark.parametrize("seed", range(10))
def test_ships_that_leave_are_left_out_wherever_they_lie(seed):
    rng = random.Random(seed)
    x, y, far = rng.randrange(-99, 99), rng.randrange(-99, 99), rng.randrange(10, 3000)
    cells = BLOCK | moved(GLIDER, far, far) | moved(LWSS, -far, 0)
    world = world_of(moved(cells, x, y), field=PLANE).after(seed)
    assert box_without_escaping_ships(world) == Box(x, y, 2, 2)


def test_a_ship_on_its_way_in_is_kept():
    assert box_of(BLOCK | moved(GLIDER, -50, -50)) == Box(-50, -50, 52, 52)


def test_ships_alone_are_kept():
    assert box_of(GLIDER) == Box(0, 0, 3, 3) and box_of(set()) is None


def test_a_gun_is_found_at_the_end_of_its_stream():
    gun = open_world(read_pattern(GUN.read_text()))
    assert box_without_escaping_ships(gun.after(30 * 10**8)) == Box(
        -18, -4, 36, 10
    )  # one glider is near


def test_too_much_to_look_through_gives_the_bounds(monkeypatch):
    monkeypatch.setattr("termgrid.life.analysis.escaping_ships._EFFORT", 1)
    assert box_of(BLOCK | moved(GLIDER, 50, 50)) == Box(0, 0, 53, 53)


def test_the_overview_holds_still_on_a_gun():
    early, late = (screen(watch("life", "gosper-gun", "--at", at)) for at in (300, 4980))
    assert early[1:-3] == late[1:-3]


def test_fitting_again_takes_in_the_gliders_and_then_leaves_them_out():
    player = watch("life", "gosper-gun", "--at", 3000)
    gun, everything, again = (screen(press(player, "f"))[:-1] for _ in range(3))
    assert gun == again != everything

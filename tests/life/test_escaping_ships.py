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
def test_bounding_box_excludes_escaping_ships(seed):
    rng = random.Random(seed)
    x, y, far = rng.randrange(-99, 99), rng.randrange(-99, 99), rng.randrange(10, 3000)
    cells = BLOCK | moved(GLIDER, far, far) | moved(LWSS, -far, 0)
    world = world_of(moved(cells, x, y), field=PLANE).after(seed)
    assert box_without_escaping_ships(world) == Box(x, y, 2, 2)


def test_bounding_box_includes_approaching_ship():
    assert box_of(BLOCK | moved(GLIDER, -50, -50)) == Box(-50, -50, 52, 52)


def test_bounding_box_includes_ship_when_nothing_else_exists():
    assert box_of(GLIDER) == Box(0, 0, 3, 3) and box_of(set()) is None


def test_bounding_box_of_gun_excludes_long_glider_stream():
    gun = open_world(read_pattern(GUN.read_text()))
    assert box_without_escaping_ships(gun.after(30 * 10**8)) == Box(
        -18, -4, 36, 10
    )  # one glider is near


def test_exhausted_effort_falls_back_to_full_bounding_box(monkeypatch):
    monkeypatch.setattr("termgrid.life.analysis.escaping_ships._EFFORT", 1)
    assert box_of(BLOCK | moved(GLIDER, 50, 50)) == Box(0, 0, 53, 53)


def test_auto_fit_view_of_gun_is_stable_over_time():
    early, late = (screen(watch("life", "gosper-gun", "--at", at)) for at in (300, 4980))
    assert early[1:-3] == late[1:-3]


def test_fit_key_toggles_inclusion_of_escaping_gliders():
    player = watch("life", "gosper-gun", "--at", 3000)
    gun, everything, again = (screen(press(player, "f"))[:-1] for _ in range(3))
    assert gun == again != everything

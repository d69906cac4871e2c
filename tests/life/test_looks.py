"""The picture in colour: solid cells, their ages and their afterglow."""

import random

import numpy as np
import pytest

from termgrid.graphics.color import BLACK, color_code
from termgrid.graphics.image import PAPER
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS
from termgrid.terminal.painter import Painter
from termgrid.terminal.pens import pens_for
from tests.support import press, screen, watch


def papers(player):
    return player.draw().styles[:-1] >> BACKGROUND_SHIFT & COLOR_BITS


def is_alive(player):
    return np.isin(player.draw().chars[:-1], list(map(ord, 'Oo8"[]()#+')))


def is_solid(player):
    return (papers(player) > 0) & (papers(player) == player.draw().styles[:-1] & COLOR_BITS)


def cells_seen(player):
    """Return the live cells visible in an 80x24 window. A solid character counts as all alive."""
    cells, y = set(), 0
    for line, (text, solid) in enumerate(zip(screen(player), is_solid(player), strict=False)):
        is_shared = line in (0, 22)
        for x, char in enumerate(text):
            halves = {'"': [0], "o": [1]}.get(char, []) if is_shared else []
            cells |= {(x, y + half) for half in (range(1 + is_shared) if solid[x] else halves)}
        y += 1 + is_shared
    return cells


@pytest.mark.parametrize("top", range(25))
def test_boat_and_tub_render_correctly_in_every_row(file, top):
    tub = [(1, 0), (0, 1), (2, 1), (1, 2)]
    boat = [(0, 0), *tub]
    cells = {(left + x, (top + y) % 25) for left, shape in ((9, boat), (20, tub)) for x, y in shape}
    grid = "\n".join("".join(".O"[(x, y) in cells] for x in range(80)) for y in range(25))
    assert cells_seen(watch("life", file(grid), "--at", 2)) == cells


@pytest.mark.parametrize("options", [[], ["--field", "80x46"], ["--field", "30x10"]], ids=str)
def test_live_cells_are_drawn_as_solid_colour_at_every_scale_by_default(options):
    player = watch("life", "--random", 0.3, "--seed", 1, "--at", 9, *options)
    inside = papers(player) > 0
    assert len(set(player.draw().styles[:-1][is_alive(player) & inside] & COLOR_BITS)) == 3
    whole_cells = np.isin(player.draw().chars[:-1], list(map(ord, "O8[]()#+")))
    assert is_solid(player)[whole_cells & inside].all()
    lines = screen(player)
    assert screen(press(player, "a")) == lines and (papers(player) > 0).sum() < inside.sum() / 2


def test_glider_leaves_fading_trail():
    player = watch("life", "glider", "--at", 60, "--field", "60x50", size=(60, 52))
    head = np.argwhere(is_alive(player) & (papers(player) > 0))[0]
    path = [int(papers(player)[tuple(head - back)]) for back in range(2, 8)]
    glows = {int(color) for color in papers(player)[~is_alive(player)]} - {0, color_code(PAPER)}
    assert sorted(color & 255 for color in glows) == [28, 38, 48]
    assert path[0] in glows and path[-1] == color_code(PAPER)


def test_afterglow_is_much_dimmer_than_live_cells():
    player = watch("life", "--random", 0.35, "--seed", 1, "--at", 30)
    channels = [papers(player) >> shift & 255 for shift in (0, 8, 16)]
    brightest = np.max(channels, axis=0)
    assert brightest[~is_alive(player)].max() == 48
    assert brightest[is_solid(player) & is_alive(player)].min() >= 175


def test_braille_has_no_afterglow():
    player = watch("life", "--random", 0.35, "--field", "150x80", "--at", 30, "--glyphs", "braille")
    assert set(papers(player).flat) <= {0, color_code(PAPER)}


@pytest.mark.parametrize("glyphs", ["ascii", "blocks", "braille"])
def test_zoomed_out_cells_have_full_brightness(glyphs):
    canvas = watch("life", "breeder", "--at", 3000, "--glyphs", glyphs).draw()
    inks = canvas.styles[1:-2][canvas.chars[1:-2] != ord(" ")] & COLOR_BITS
    assert len(inks) > 100
    assert np.max([inks >> shift & 255 for shift in (0, 8, 16)], axis=0).min() == 255


@pytest.mark.parametrize(
    "options", [[], ["--field", "infinite"], ["--rule", "B3/S23:K60*,20"]], ids=str
)
def test_frame_colours_are_independent_of_seek_history(options):
    rng, soup = random.Random(1), ["life", "--random", 0.3, "--seed", 2, *options]
    wanderer = watch(*soup)
    for goal in (3, 70, 69, 1024, 1025, 990, 41):
        press(wanderer, f"g{max(goal - rng.choice([0, 1, 5]), 0)}", "enter")
        press(wanderer, "." * (goal - wanderer.frame))
        fresh = watch(*soup, "--at", goal)
        assert np.array_equal(wanderer.draw().styles[:-1], fresh.draw().styles[:-1])


@pytest.mark.parametrize(("rule", "other"), [("B3/S23", "BriansBrain"), ("BriansBrain", "B3/S23")])
def test_undoing_rule_change_restores_colours(rule, other):
    player = watch("life", "--random", 0.3, "--seed", 2, "--rule", rule, "--at", 50)
    before = player.draw().styles[:-1]
    assert np.array_equal(press(player, "R", *other, "enter", "u").draw().styles[:-1], before)


def test_afterglow_differs_from_live_cells_in_8_colours():
    player = watch("life", "--random", 0.3, "--seed", 1, "--at", 50)
    shown = pens_for(player.draw().styles[:-1], 8) >> BACKGROUND_SHIFT & 7
    assert set(shown[~is_alive(player)]) == {BLACK}
    assert BLACK not in set(shown[is_solid(player)])


def test_field_edge_is_dotted_when_border_does_not_fit():
    player = watch("life", "glider")
    player.display = player.display._replace(colorful=False)
    lines = screen(player)
    assert lines[0] == lines[22] == ". " * 39 + " ." and lines[5] == "." + " " * 78 + "."
    assert "." not in "".join(screen(watch("life", "glider", size=(100, 28)))[1:26])


def test_soup_painting_sends_under_60_kb_per_second():
    player, painter = watch("life", "--random", 0.35, "--seed", 1), Painter(2**24)
    painter.paint(player.draw())
    assert sum(len(painter.paint(press(player, ".").draw())) for _ in range(10)) < 60_000


def test_slightly_zoomed_out_objects_are_not_white():
    canvas = watch("life", "still-lifes", size=(60, 22)).draw()
    assert "cells wide" in "".join(canvas.lines())
    assert color_code((255, 255, 255)) not in canvas.styles & COLOR_BITS

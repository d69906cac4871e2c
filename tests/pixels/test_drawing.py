"""Which glyph set `auto` chooses, and what is drawn in pixels."""

import numpy as np
import pytest

from termgrid import Color, Glyphs, Ink, Mouse, Scene, Style, draw_grid
from termgrid.graphics.glyphs import AUTO, PIXELS
from termgrid.graphics.image import PAPER
from termgrid.graphics.raster import GRID
from termgrid.terminal.images import Overlay
from tests.support import player_of, press, shown, watch

BIG = "--random", "0.2", "--seed", "1", "--field", "200x100"


def with_pixels(player, char_size=(8, 16)):
    player.display = player.display._replace(char_size=char_size)
    return player


def life(*arguments, glyphs="auto", char_size=(8, 16), **options):
    return with_pixels(watch("life", *arguments, "--glyphs", glyphs, **options), char_size)


def rgb(player):
    indices, palette = Overlay.of(player.draw()).image
    return palette[indices].astype(int)


def is_bright(colors):
    return (colors - PAPER).max(axis=-1) > 100


class Grid(Scene):
    def __init__(self, *grids):
        self.grids = grids

    def seek(self, frame):
        pass

    def draw(self, canvas):
        width = canvas.width // len(self.grids)
        for number, cells in enumerate(self.grids):
            inks = [Ink(), Ink(Style((255, 0, 0))), Ink(Style(background=Color.BLUE), large=" ")]
            draw_grid(canvas.region(number * width, 0, width, canvas.height), cells, inks)


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (200, 60)])
def test_default_field_is_ascii_at_any_size_and_requests_no_pixels(size):
    for char_size in None, (8, 16):
        canvas = press(life("glider", size=size, char_size=char_size), "x").draw()
        assert "".join(canvas.lines()).isascii()
        assert not (canvas.images or canvas.camera_link.wants_pixels)


def test_auto_uses_pixels_or_braille_only_where_ascii_would_merge_cells():
    assert life(*BIG).draw().images and not life(*BIG, size=(210, 110)).draw().images
    assert "\u2800" < max(shown(life(*BIG, char_size=None))) <= "\u28ff"
    chosen = life(*BIG, glyphs="ascii")
    assert shown(chosen).isascii() and not chosen.draw().images


@pytest.mark.parametrize("char_size", [None, (8, 16), (9, 19), (6, 13), (20, 42)])
def test_zoom_keys_are_monotonic_in_auto_mode(char_size):
    player = with_pixels(player_of(Grid(np.ones((900, 900))), (80, 24), glyphs=AUTO), char_size)

    def widths(key):
        views = (press(player, key).draw().camera_link.viewports[0] for _ in range(30))
        return [view.zoom.cells_in(1000, 0)[0] for view in views]

    closer, farther = widths("z"), widths("x")
    assert closer == sorted(closer, reverse=True) and closer[-1] < 100
    assert farther == sorted(farther) and farther[-1] > 10_000


def test_large_cells_are_ink_coloured_squares_with_grid_lines():
    cells = np.array([[1, 0, 2], [0, 3, 0]])
    colors = rgb(with_pixels(player_of(Grid(cells), glyphs=PIXELS)))
    assert colors.shape == (96, 144, 3)
    assert colors[24::48, 24::48].tolist() == [
        [[216, 216, 216], list(PAPER), [255, 0, 0]],
        [list(PAPER), [0, 135, 255], list(PAPER)],
    ]
    assert (colors[::48] == GRID).all() and (colors[:, ::48] == GRID).all()


def test_zoomed_out_image_is_brighter_where_cells_are_denser():
    cells = np.zeros((2000, 2000), np.uint8)
    cells[:500], cells[500:1000:4, ::4], cells[1700, 900] = 1, 1, 2
    colors = rgb(with_pixels(player_of(Grid(cells), glyphs=AUTO)))
    full, sparse, empty = (colors[len(colors) * n // 8, 50].sum() for n in (1, 3, 5))
    assert full > sparse > empty == sum(PAPER)
    assert (colors == (255, 0, 0)).all(axis=2).sum() == 1


def test_two_grids_share_one_image_with_text_between():
    player = with_pixels(player_of(Grid(np.ones((60, 60)), np.full((60, 60), 2)), glyphs=AUTO))
    overlay = Overlay.of(player.draw())
    assert not overlay.shows.all()
    assert {(216, 216, 216), (255, 0, 0)} <= set(map(tuple, rgb(player).reshape(-1, 3).tolist()))


def test_pixel_mode_keeps_age_colours_and_afterglow():
    colors = np.unique(rgb(life(*BIG, "--at", 30)).reshape(-1, 3), axis=0)
    assert (len(colors), is_bright(colors).sum()) == (7, 3)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
@pytest.mark.parametrize("char_size", [(8, 16), (9, 19)])
def test_click_toggles_cell_under_pointer(rule, char_size):
    options = "--random", "0", "--field", "200x100", "--rule", rule
    player = press(life(*options, glyphs="pixels", char_size=char_size), "e")
    for x, y in (3, 2), (41, 7), (61, 18), (22, 13):
        press(player, Mouse("press", x, y), Mouse("release", x, y), *["right"] * 3)
        box = Overlay.of(player.draw()).box
        row, column = (y - box.top + 0.5) * char_size[1], (x - box.left + 0.5) * char_size[0]
        assert is_bright(rgb(player)[int(row), int(column) + np.arange(-1, 2)]).any()
    assert "pop 4" in shown(player)


def test_hexagonal_layout_places_rule_neighbours_equidistant():
    player = life("--random", "0", "--field", "40x40", "--rule", "B2/S34H", glyphs="pixels")
    press(player, "e")
    centres = {}
    for name, keys in {"": "", "e": "l", "se": "j", "s": "h", "sw": "h", "w": "k"}.items():
        centres[name] = np.argwhere(is_bright(rgb(press(player, keys)))).mean(axis=0)
    distances = {name: round(np.hypot(*(each - centres[""]))) for name, each in centres.items()}
    assert distances == {"": 0, "e": 18, "se": 18, "s": 18, "sw": 31, "w": 18}


def test_selection_tints_its_cells():
    player = press(life("--random", "0", "--field", "200x100", glyphs="pixels"), "e")
    before = rgb(player)
    changed = (rgb(press(player, "S", "llj")) != before).any(axis=2)
    assert changed.sum() == 3 * 2 * 16 * 16


def test_help_and_census_labels_are_drawn_as_text_over_image():
    player = life("--random", "0.3", "--seed", "1", "--field", "120x60")
    assert Overlay.of(player.draw()).shows.all()
    for key, words in ("C", "block"), ("?", "faster"):
        canvas = press(player, key).draw()
        overlay = Overlay.of(canvas)
        lines = canvas.region(*overlay.box).lines()
        row = next(row for row, line in enumerate(lines) if words in line)
        assert not overlay.shows[row, lines[row].index(words)] and overlay.shows.any()


def test_v_key_offers_pixels_only_when_supported():
    def cycle(player):
        return [press(player, "v").chosen_glyphs for _ in range(5)]

    characters = [Glyphs.BLOCKS, Glyphs.BRAILLE]
    assert cycle(life(*BIG)) == [*characters, PIXELS, Glyphs.ASCII, AUTO]
    assert cycle(life(*BIG, char_size=None)) == [*characters, Glyphs.ASCII, AUTO, Glyphs.BLOCKS]


@pytest.mark.parametrize("scene", [["frogger"], ["sled", "example"]], ids=str)
def test_frogger_and_sled_stay_text_in_pixel_mode(scene):
    pixels, text = (with_pixels(watch(*scene, "--glyphs", each)) for each in ("pixels", "ascii"))
    assert shown(pixels) == shown(text) and not pixels.draw().images


def test_printed_output_is_ascii_in_pixel_mode(run):
    command = "play", "maze", "--print", "--size", "30x12"
    assert run(*command, "--glyphs", "pixels").out == run(*command).out != ""


def test_click_outside_slanted_hexagonal_field_is_ignored():
    player = press(
        life("--random", "0", "--field", "20x12", "--rule", "B2/S34H", glyphs="pixels"), "e"
    )
    x, y, _, _ = Overlay.of(player.draw()).box
    assert (rgb(player)[:12, :12] == GRID).all(axis=2).mean() > 0.5
    assert "pop 0" in shown(press(player, Mouse("press", x, y), Mouse("release", x, y)))


def test_rule_colours_are_kept_with_several_cells_per_pixel():
    def colors(field):
        player = life("--random", "0.2", "--seed", 1, "--rule", "/2/3", "--field", field, "--at", 9)
        return set(map(tuple, np.unique(rgb(player).reshape(-1, 3), axis=0).tolist()))

    assert colors("900x900") == colors("200x100")

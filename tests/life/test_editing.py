"""Pasting, drawing, selecting, stamping and copying."""

import random

import pytest

from termgrid import Mouse
from termgrid.graphics.style import REVERSE_BIT
from termgrid.life import Field, open_world, read_pattern
from termgrid.life.ui.editing.stamps import Stamp
from termgrid.player.events import Paste
from termgrid.player.keymap import reachable
from termgrid.player.settings import Pointer
from tests.life.reference import GLIDER, at_origin, moved, toggled
from tests.life.test_hands_on import GLIDER_AT_HOME, cells, click, marks
from tests.support import press, screen, shown, watch

GLIDER_RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"


def blank(*arguments):
    """Return a player on an empty torus, one character per cell, (0, 0) at column 40, row 13."""
    return press(watch("life", "glider", *arguments, size=(80, 28)), "c", "escape")


def drag(*places):
    first, *rest = places
    return Mouse("press", *first), *(Mouse("drag", *p) for p in rest), Mouse("release", *places[-1])


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr("termgrid.player.player.Player.copy", lambda _, text: texts.append(text))
    return texts


@pytest.mark.parametrize(
    "text", [GLIDER_RLE, ".O.\n..O\nOOO", f"Look at this:\n[code]\n{GLIDER_RLE}\n[/code]"]
)
def test_pasted_pattern_is_only_previewed_until_enter_places_it(text):
    player = press(blank(), Paste(text))
    assert not cells(player) and at_origin(marks(player, "*")) == GLIDER
    assert cells(press(player, "l", "enter")) == moved(GLIDER_AT_HOME, 1, 0)
    assert not marks(press(player, "jjjj"), "*") and not cells(press(player, "u"))


def test_pasted_apgcode_can_be_placed():
    assert "spaceship" in shown(press(blank(), Paste(" xq4_153\n"), "enter", "i"))


@pytest.mark.parametrize("text", ["quit now", "", "x = 0, y = 0\n!", "xq4_!"])
def test_invalid_paste_shows_error_and_creates_no_stamp(text):
    player = press(blank(), Paste(text))
    assert "the pasted" in shown(player) and "phase" not in shown(player)


def test_stamp_follows_mouse_and_click_places_it():
    player = press(blank(), Paste(GLIDER_RLE), Mouse("hover", 10, 5))
    assert player.pointer is Pointer.HOVER and marks(player, "*") == moved(GLIDER, 9, 4)
    assert marks(press(player, *click(10, 5)), "Oo#") == moved(GLIDER, 9, 4)
    assert player.pointer is Pointer.BUTTONS


def test_pasting_multistate_pattern_offers_to_switch_to_its_rule():
    wire = Paste("x = 3, y = 1, rule = WireWorld\nABC!")
    player = press(blank(), wire)
    assert "Switch to its rule, WireWorld" in shown(player)
    assert "has state 3" in shown(press(player, "n", "enter")) and not cells(player)
    world = press(player, wire, "y", "enter").scene._timeline.world
    assert world.window(world.bounds()).tolist() == [[1, 2, 3]]
    assert "Switch" not in shown(press(blank("--rule", "B36/S23"), Paste("3o!")))


def test_paste_with_unknown_rule_can_still_be_placed():
    player = press(blank(), Paste("x = 3, y = 1, rule = Nonesuch\n3o!"))
    assert "Nonesuch" in shown(player) and len(cells(press(player, "enter"))) == 3


def test_paste_too_large_for_field_fits_on_plane():
    player = press(blank(), Paste("300o!"), "enter")
    assert "needs 300x1; t switches to the plane" in shown(player) and not cells(player)
    assert len(cells(press(player, "t", "enter"))) == 300
    floating = press(blank("--field", "infinite"), Paste("300o!"))
    assert 60 < max(len(line.strip()) for line in screen(floating)[1:-3]) < 80


@pytest.mark.parametrize("surface", ["T9,7", "T9+2,7", "K9*,7", "C9,7", "S7", "T0,7"])
def test_stamp_wraps_with_field_topology(surface):
    field, stamp = Field.from_suffix(surface), Stamp.of("", read_pattern(GLIDER_RLE).shape)
    for x, y in [(-4, 0), (3, 3), (0, -3)]:
        empty = toggled(open_world(read_pattern("o!"), field=field), [(0, 0)])
        wanted = {field.wrapped(cell) for cell in moved(GLIDER_AT_HOME, x, y)}
        assert empty.painted(*stamp.placed((x, y), empty)).cells() == wanted


def test_stamp_can_be_advanced_by_generations():
    assert cells(press(blank(), "paaaa", "enter")) == moved(GLIDER_AT_HOME, 1, 1)
    assert "would die out" in shown(press(blank(), Paste("2o!"), "a"))


def test_mouse_stroke_has_no_gaps_and_is_one_undo_step():
    player = press(blank(), "e", *drag((40, 13), (50, 13), (53, 16)))
    line = {(x, 0) for x in range(11)} | {(11, 1), (12, 2), (13, 3)}
    assert cells(player) == line
    assert cells(press(player, *drag((50, 13), (30, 13)))) == {(11, 1), (12, 2), (13, 3)}
    assert cells(press(player, "u")) == line and not cells(press(player, "u"))


def test_mouse_stroke_is_previewed_and_clipped_at_edge():
    *moves, release = drag((77, 13), (200, 13))
    player = press(blank(), "e", *moves)
    assert marks(player, "*") == {(77, 13), (78, 13), (79, 13)}
    assert cells(press(player, release)) == {(37, 0), (38, 0), (39, 0)}


def test_mouse_stroke_is_discarded_if_field_changes():
    *moves, release = drag((40, 13), (45, 13))
    assert not cells(press(blank(), "e", *moves, "t", release))


def test_keyboard_selection_moves_as_one_edit():
    player = press(blank(), "p", "enter", "escape", "hkSlljj")
    assert "3x3 selected" in shown(player)
    assert (player.draw().styles[:-1] & REVERSE_BIT > 0).sum() == 5  # dead cells, and the cursor
    assert not marks(press(player, "enter", "llll"), "Oo") and marks(player, "*")
    assert cells(press(player, "escape")) == GLIDER_AT_HOME
    assert cells(press(player, "A", "enter", "l", "enter")) == moved(GLIDER_AT_HOME, 1, 0)
    assert cells(press(player, "u")) == GLIDER_AT_HOME


@pytest.mark.parametrize("field", ["80x25", "infinite"])
def test_selection_rotate_flip_and_clear_match_reference(field):
    rng = random.Random(1)
    for _ in range(12):
        key, width, height = rng.choice("omMc"), rng.randint(2, 7), rng.randint(2, 7)
        player = press(watch("life", "--random", 0.8, "--seed", 1, "--field", field), "e")
        before, (left, top) = cells(player), player.scene._editor._cursor.cell
        press(player, "S", "l" * (width - 1), "j" * (height - 1), key)
        inside = {(x, y) for x in range(width) for y in range(height)} & moved(before, -left, -top)
        shift = width // 2 - height // 2
        changed = {
            "o": {(height - 1 - y + shift, x - shift) for x, y in inside},
            "m": {(width - 1 - x, y) for x, y in inside},
            "M": {(x, height - 1 - y) for x, y in inside},
            "c": set(),
        }[key]
        wanted = before - moved(inside, left, top) | moved(changed, left, top)
        assert cells(player if key == "c" else press(player, "enter")) == wanted


def test_cut_and_copy_send_rle_to_clipboard(copied):
    player = press(blank(), "p", "enter", "escape", "S", *drag((42, 14), (38, 14)), "X")
    assert cells(player) == {(0, -1), (1, 0)} and copied[0].split()[-1] == "3o!"
    assert cells(press(player, "Vjj", "enter")) >= {(-3, 3), (-2, 3), (-1, 3)}
    assert "no live cells" in shown(press(player, "kkkkkkSy")) and len(copied) == 1
    press(watch("life", "glider"), "y")
    assert copied[1].strip() == GLIDER_RLE


def test_grid_overlay_marks_every_fifth_row_and_column():
    lines = screen(press(blank(), "e#"))
    assert [line[:11] for line in lines[2:5]] == [".    .    .", "+....+....+", ".    .    ."]


def test_selection_move_works_at_huge_coordinates():
    player = watch("life", "glider", "--field", "infinite", "--at", 10**18)
    before = cells(press(player, "feA", "enter", "x" * 90))
    assert shown(player) and cells(press(player, "f", "enter")) == before


@pytest.mark.parametrize(
    ("keys", "heading"), [("", "Pattern"), ("e", "Editing"), ("eS", "Selecting"), ("p", "Stamping")]
)
def test_help_for_each_mode_fits_80x24(keys, heading):
    player = press(watch("life", "glider", "--rule", "BriansBrain"), keys, "??")
    text = shown(player)
    assert all(key.help in text for layer in reachable(player.layers()) for key in layer.bindings)
    assert heading in text and "undo" in text and "scroll" not in text
    assert ("next phase" in text, "identify" in text) == (keys == "p", keys == "")

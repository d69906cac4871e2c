"""Life's import and export: apgcodes, stdout, metadata and the clipboard."""

import base64

import pytest

from termgrid.life import read_pattern
from tests.life.reference import GLIDER, at_origin
from tests.support import press, watch


def test_apgcode_is_accepted_as_input(run):
    assert run("life", "xq4_153", "--identify").out.startswith("spaceship, period 4")
    assert run("life", "xs4_33", "--field", "infinite").out == "OO\nOO\n"


def test_save_dash_writes_rle_to_stdout(run):
    result = run("life", "glider", "--at", 4, "--save", "-")
    pattern = read_pattern(result.out)
    assert (at_origin(pattern.shape.cells()), pattern.generation, result.err) == (GLIDER, 4, "")
    assert "leave out" in run("life", "glider", "--save", "-", "--json").refusal


@pytest.mark.parametrize("suffix", [".rle", ".cells", ".mc"])
def test_saved_author_and_comments_are_not_reparsed_as_headers(run, file, tmp_path, suffix):
    comments = ["Found in a soup.", "", "Rule: B36/S23 is close", "Generation: 7"]
    text = "#N Dot\n#O A. N. Other\n" + "".join(f"#C {line}\n" for line in comments) + "3o!"
    run("life", file(text), "--save", tmp_path / f"a{suffix}")
    saved = read_pattern((tmp_path / f"a{suffix}").read_bytes())
    assert (saved.name, saved.author, saved.comments) == ("Dot", "A. N. Other", comments)
    assert (saved.rule, saved.surface, saved.generation) == ("B3/S23", "T80,25", 0)


def test_copy_sends_plain_rle_via_osc_52(terminal):
    app = terminal("life", "glider", "--paused")
    app.see("paused")
    app.send("y")
    app.see("clipboard")
    assert (
        b"\x1b]52;c;" + base64.b64encode(b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n") in app.output
    )


def test_small_soup_is_on_plane_and_reproducible_from_its_seed(run):
    player = press(watch("life", "glider"), "N", "ctrl-u", *"d4", "enter", "N", "enter")
    name = player.scene._timeline.last_edit.about.name
    again = run("life", "--symmetry", "D4", "--seed", name.split()[-1], "--save", "-").out
    assert ":P0,0" in again and name in again
    assert read_pattern(again).shape.cells() == player.scene._timeline.world.cells()


def test_moved_selection_leaves_source_cells_when_placed_in_another_generation():
    player = press(watch("life", "acorn"), "e", "A", "enter", "g", *"30", "enter")
    before = player.scene._timeline.world.cells()
    assert press(player, *["up"] * 8, "enter").scene._timeline.world.cells() > before

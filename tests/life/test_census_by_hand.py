"""The census on the command line and on screen."""

from termgrid.graphics.style import REVERSE_BIT
from tests.support import press, screen, shown, watch

R_PENTOMINO = "b2o$2o$bo!"
ITS_ASH = "settles at 1103: 8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship"


def test_census_runs_on_infinite_plane_unless_field_option_is_given(run, file):
    assert run("life", file(R_PENTOMINO), "--census")[:2] == (0, f"{ITS_ASH}\n")
    data = run("life", file(R_PENTOMINO), "--census", "--json").json
    assert (data["field"], data["census"]["settled"]) == ("infinite", 1103)
    assert data["census"]["objects"][0] == {"apgcode": "xs4_33", "name": "block", "count": 8}
    on_torus = run("life", file(R_PENTOMINO), "--census", "--json", "--field", "20x20").json
    assert on_torus["field"] == "20x20" and on_torus["census"]["settled"] != 1103


def test_census_key_jumps_to_settled_generation_and_labels_objects(file):
    player = press(watch("life", file(R_PENTOMINO), size=(160, 60)), "C")
    assert player.frame == 1103 and ITS_ASH in shown(player)
    picture = "\n".join(screen(player)[:-2])
    assert "infinite plane" in picture
    assert [picture.count(name) for name in ("loaf", "boat", "beehive")] == [1, 1, 4]
    assert "loaf" not in shown(press(player, "C"))


def test_census_label_follows_ship_and_is_cleared_by_edit(file):
    player = press(watch("life", file("bo$2bo$3o!"), "--field", "infinite"), "C", ".")

    def label_rows():
        return [y for y, row in enumerate(screen(player)[:-1]) if "glider" in row]

    (before,) = label_rows()
    press(player, *"." * 8)
    assert label_rows()[0] > before
    press(player, "w", ".")
    assert label_rows() == []


def test_census_key_refuses_to_run_past_edit_in_later_generation(run, file):
    assert run("life", file(R_PENTOMINO), "--census", "--at", 2000).out == f"{ITS_ASH}\n"
    assert "an edit lies ahead" in shown(press(watch("life", "acorn", "--at", 50), "c", "r", "C"))


def test_rarest_objects_get_labels_when_census_screen_is_crowded():
    player = press(watch("life", "acorn"), "C")
    picture = screen(player)[:-3]
    assert all(name in "".join(picture) for name in ("mango", "pond", "barge", "ship", "loaf"))
    (y,) = [y for y, row in enumerate(picture) if "mango" in row]
    assert (player.draw().styles[y] & REVERSE_BIT).any()

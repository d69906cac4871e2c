import re

import numpy as np
import pytest

from termgrid import Canvas, Glyphs
from termgrid.graphics.color import BLACK, CYAN, GREEN, RED, YELLOW
from termgrid.graphics.style import BACKGROUND_BITS, BACKGROUND_SHIFT, COLOR_BITS, REVERSE_BIT
from termgrid.terminal.pens import pens_for
from tests.support import Clock, open_scene, picture, play, player_of, press, screen, shown, watch


def marks(player):
    stage = "".join(line[:50] for line in screen(player)[:-1])
    return "".join(char for char in stage if char in "OX")


def test_example_map_prints_expected_answers(run):
    assert run("sled", "example").out.splitlines() == picture("""
        slope 1,1: 2 trees
        slope 3,1: 7 trees
        slope 5,1: 3 trees
        slope 7,1: 4 trees
        slope 1,2: 2 trees
        part 1: 7
        part 2: 336
    """)


def test_slopes_may_go_left_or_straight_down(run):
    assert run("sled", "example", "--slope", "-8,1", "--slope=0,1", "--json").json == {
        "slopes": [{"right": -8, "down": 1, "trees": 7}, {"right": 0, "down": 1, "trees": 3}],
        "product": 21,
        "part1": 7,
        "part2": 336,
    }


def test_products_are_exact_beyond_64_bits(run, file):
    assert run("sled", file("#\n" * 10_000), "--json").json["product"] == 10_000**5 // 2


def test_best_option_reports_how_many_slopes_it_searched(run):
    result = run("sled", "example", "--best", "--max-down", 1)
    assert result.out.splitlines()[::10] == ["slope 2,1: 1 tree", "slope 3,1: 7 trees"]
    assert "11 distinct slopes with DOWN up to 1" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--slope 3,0", "DOWN must be 1 or more"),
        ("--slope 3,-1", "DOWN must be 1 or more"),
        ("--slope 3", "give RIGHT,DOWN"),
        ("--slope 1,99999999999", "over the limit"),
        ("--slope 1,1 --best", "not allowed"),
        ("--max-down 3", "for --best"),
    ],
)
def test_invalid_slope_options_are_rejected(run, arguments, cause):
    assert cause in run("sled", "example", *arguments.split()).refusal


def plain(player):
    player.display = player.display._replace(colorful=False)
    return player


def test_cylinder_view_matches_snapshot_without_colour():
    assert screen(press(plain(watch("sled", "example", size=(80, 25))), "2....")) == picture(
        """
                     /\\  /\\
          0  O~~~.  /^^\\/^^\\ .   .   .   .   .   .   .
             /\\  ~~~~~       /\\              /\\
            /^^\\ .   .~~~O~~/^^\\ .   .   .  /^^\\ .   .    Sled: example
                 /\\          ~~~~~   /\\          /\\       11x11, cylinder
             .  /^^\\ .   .   .   .~~/X^\\~.   .  /^^\\ .
                     /\\      /\\          ~~~~/\\      /\\         slope           trees
             .   .  /^^\\ .  /^^\\ .   .   .  /^^\\~O~~/^^\\     1  1,1                 -
            ~~ *X/o_*            /\\  /\\          /\\  ~~~  >  2  3,1                 2
          4  .~*===)*.   .   .  /^^\\/^^\\ .   .  /^^\\ .       3  5,1                 -
                     /\\      /\\  /\\                          4  7,1                 -
          5  .   .  /^^\\ .  /^^\\/^^\\ .   .   .   .   .       5  1,2                 -
                 /\\      /\\      /\\                  /\\         product of 0 finished
             .  /^^\\ .  /^^\\ .  /^^\\ .   .   .   .  /^^\\                            -
                 /\\                                  /\\
             .  /^^\\ .   .   .   .   .   .   .   .  /^^\\  (9 + 3) % 11 = 1
             /\\      /\\  /\\              /\\               row 4: a tree
            /^^\\ .  /^^\\/^^\\ .   .   .  /^^\\ .   .   .
             /\\              /\\  /\\                  /\\   1-5, s: a slope
            /^^\\ .   .   .  /^^\\/^^\\ .   .   .   .  /^^\\  c: the view
                 /\\          /\\              /\\      /\\
         10  .  /^^\\ .   .  /^^\\ .   .   .  /^^\\ .  /^^\\

        2==x==|-x--xx-x-x3----x-x-----x----4----xx-x-------x-5x---x---1-------x--------x
         frame 4 | 5 fps | paused | slope 3,1 | trees 2     v glyphs  +/- speed  ? help
    """,
        margin=8,
    )


def test_tiled_view_shows_unwrapped_path():
    assert screen(press(watch("sled", "example", size=(21, 8)), "2c...."))[:-1] == picture(
        """
         0 O.^^         ^^
           ^ .O^   ^  ^   ^
            ^   .X. ^  ^    ^
             ^ ^   ^O^  ^ o_
         4  ^   ^^  ^ .X===)^
         5   ^ ^^       ^ ^^
            ^ ^ ^    ^ ^ ^ ^
    """,
        margin=8,
    )


def test_sled_is_interpolated_between_landings():
    scene, places = open_scene("sled", "example", "--slope", "3,1"), []
    for fraction in (0, 0.25, 0.5):
        scene.draw_between(canvas := Canvas(80, 23), fraction)
        places += np.argwhere(canvas.chars[:, :48] == ord(")")).tolist()
    assert places == [[1, 7], [1, 10], [2, 13]]


def test_playback_lingers_at_end_of_slope_but_manual_stepping_does_not():
    clock = Clock()
    player = player_of(open_scene("sled", "example"), (80, 24), clock, start=9, paused=False)
    play(player, clock, 1.5)
    assert player.frame == 10
    play(player, clock, 0.25)
    assert player.frame == 11 and press(player, ",.").frame == 11


def test_last_frame_shows_five_labelled_paths():
    lines = screen(plain(watch("sled", "example", "--at", "end")))
    assert [line[:50].rstrip() for line in lines[5:16]] == picture(
        """
        O~~~~~~~                  /\\/\\                  /\\
        /~O ~~O~~~O~~~O~~~~~~ /\\      /\\      /\\    /\\
          X~O~   ~~~X~~~~~~~O~~~~~~~O~~~~~~~    /\\    /\\
           ~/\\O /\\      ~~O~~\\    ~~~~X~~~~ ~~~~~~X 7,1 ~\\
          /\\O  ~O~/\\/\\    /\\ ~~~X~~~    /\\/~~~~~X 5,1 /\\ ~
            /~  /\\X\\              /\\~~X~~\\            ~~~~
          /\\  X\\  /~O~      /\\  /\\  /\\  /~~~O~~~  /\\  /\\
          /\\   ~      O     /\\  /\\              ~~X 3,1
        /\\  /\\/\\O     /~O~    /\\  /\\/\\      /\\      /~~~X~
        /\\      /~/\\      O /\\/\\      /\\/\\        /\\/\\
          /\\    /\\O 1,2 /\\ ~X 1,1     /\\      /\\  /\\  /\\
    """,
        margin=8,
    )


def test_last_frame_shows_labels_of_both_leftward_and_rightward_slopes():
    text = shown(plain(watch("sled", "mountain", "--slope=-2,1", "--slope=3,1", "--at", "end")))
    assert re.search(r"[OX] -2,1 ", text) and re.search(r"[OX] 3,1\b", text)


def test_cylinder_option_prints_path_wrapped_onto_single_copy_of_map(run, file):
    result = run("sled", file("...\n#..\n.#.\n..."), "--slope", "2,1", "--map", "--cylinder")
    assert result.out == "slope 2,1: 1 tree\nO..\n#.O\n.X.\nO..\n"


def hillside(size, frame, slope="3,1", glyphs=Glyphs.ASCII, fraction=0):
    scene = open_scene("sled", "example", f"--slope={slope}")
    scene.seek(frame)
    scene.draw_between(canvas := Canvas(*size, glyphs, colorful=False), fraction)
    return "\n".join(canvas.lines())


@pytest.mark.parametrize(
    ("size", "slope", "rider", "runners"),
    [
        ((80, 23), "3,1", "O o_", "===)"),
        ((80, 23), "-1,1", "_o O", "(==="),
        ((120, 35), "3,1", "O o", "=====)"),
        ((200, 54), "3,1", "O  o", "_|___|_)"),
    ],
)
def test_sled_stays_visible_when_passing_over_landing_mark(size, slope, rider, runners):
    assert rider in hillside(size, 1, slope)
    assert all(runners in hillside(size, 1, slope, fraction=n / 10) for n in range(10))


def test_only_sled_and_landing_marks_are_highlighted_on_full_size_map():
    player = watch("sled", "mountain", "--slope", "3,1", "--at", 40)
    lines, canvas = screen(player), player.draw()
    assert lines[14][:62].split() == ["/\\", "/\\", "...O===)"]
    assert [line[63:] for line in lines[11:14]] == ["(24+3) % 31 = 27", "row 40:", "open ground"]
    papers = canvas.styles[:22, :62] >> BACKGROUND_SHIFT & COLOR_BITS
    behind = {mark: set(papers[canvas.chars[:22, :62] == ord(mark)]) for mark in "OX="}
    assert all(len(each) == 1 for each in behind.values())
    assert len(set.union({papers[21, 0]}, *behind.values())) == 4
    assert (papers == papers[21, 0]).mean() > 0.9


@pytest.mark.parametrize("glyphs", Glyphs)
def test_two_row_trees_are_ascii_in_every_glyph_set(glyphs):
    assert hillside((80, 23), 0, glyphs=glyphs).split("\n")[3].startswith("    /^^\\ .")


@pytest.mark.parametrize("name", ["example", "mountain"])
@pytest.mark.parametrize("frame", [15, "end"])
def test_eight_colour_mode_uses_black_on_light_backgrounds_and_red_sled(name, frame):
    canvas = watch("sled", name, "--at", frame).draw()
    pens = pens_for(canvas.styles[canvas.chars != ord(" ")], 8)
    ink, paper = pens & COLOR_BITS & 7, (pens >> BACKGROUND_SHIFT) & 7
    assert set(ink[np.isin(paper, (GREEN, YELLOW, CYAN))]) <= {BLACK}
    on_red = set(map(chr, canvas.chars[canvas.chars != ord(" ")][paper == RED]))
    assert on_red == (set() if frame == "end" else set("=)"))  # the summary has no sled


@pytest.mark.parametrize("name", ["example", "mountain"])
def test_scene_fills_most_of_large_window(name):
    canvas = watch("sled", name, size=(200, 55)).draw()
    assert (canvas.styles & BACKGROUND_BITS).any(axis=1).sum() >= 0.7 * 55


def test_each_step_adds_one_mark_and_step_back_removes_it():
    player = press(watch("sled", "example"), "2")
    keys = ["", ".", "right", "down", ",", "left", "up"]
    assert [marks(press(player, key)) for key in keys] == [
        "O",
        "OO",
        "OOX",
        "OOXO",
        "OOX",
        "OO",
        "O",
    ]


def test_selecting_slope_restarts_and_clears_marks():
    player = press(watch("sled", "example", "--at", 8), "5")
    assert (player.frame, marks(player)) == (0, "O") and "slope 1,2" in screen(player)[-1]


def test_slope_entered_at_prompt_runs_without_changing_part_2_answer():
    player = press(watch("sled", "example"), "s-1,1", "enter", ".")
    assert "(0 - 1) % 11 = 10" in shown(player) and ">  s  -1,1" in shown(player)
    assert "part 2: 336" in shown(press(player, "gend", "enter"))
    assert "DOWN must be 1 or more" in shown(press(player, "s1,0", "enter"))


@pytest.mark.parametrize("view", ["", "c"])
@pytest.mark.parametrize("slope", ["7,1", "-5,3", "1000,40"])
@pytest.mark.parametrize("size", [(80, 24), (24, 6), (150, 50)], ids=str)
def test_sled_stays_in_view(view, slope, size):
    player = press(plain(watch("sled", "mountain", "--slope", slope, size=size)), view)
    for frame in (0, 1, player.scene.length // 2, player.scene.length):
        player.go_to(frame)
        canvas = press(player).draw()
        rows = player.size[1]
        lines = "\n".join(canvas.lines()[:rows])
        assert "==" in lines or size[0] < 31  # where the sled may be round the seam, out of view
        assert set(canvas.chars[:rows][canvas.styles[:rows] & REVERSE_BIT > 0]) & set(b"OX")


def test_playback_ends_showing_part_1_and_part_2_answers(terminal):
    app = terminal("sled", "example", "--fps", 120).see(r"frame 49 .*end")
    app.see(r"(?s)part 1: 7\n.*part 2: 336\n")
    assert app.process.poll() is None


def test_product_includes_only_finished_slopes():
    player = press(watch("sled", "example"), "2", "." * 9)
    shapes = r"product of (\d) finished\n.*  (\S+)\n"
    products = [re.search(shapes, shown(press(player, key))).groups() for key in ("", ".", ".")]
    assert products == [("0", "-"), ("1", "7"), ("1", "7")]
    assert "7 x 3 = 21" in shown(press(player, "." * 10))


@pytest.mark.parametrize(("number", "chance"), [(6, 0.31), (5, None)])
def test_check_json_says_whether_diagnosis_of_wrong_answer_may_be_coincidence(run, number, chance):
    words = run("sled", "example", "--check", number, "--print").out
    data = run("sled", "example", "--check", number, "--json").json
    assert (data["chance"], data["may_be_chance"]) == (chance, "may be chance" in words)


def test_trail_does_not_recolour_trees():
    canvas = watch("sled", "mountain", "--at", 1000, "--glyphs", "blocks").draw()
    assert len(set(canvas.styles[canvas.chars == ord("▲")])) == 1

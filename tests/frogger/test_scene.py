import re

import pytest

from termgrid import Canvas, Glyphs, Style
from termgrid.frogger import Journey, generate_traffic
from termgrid.frogger.road import LANES
from termgrid.frogger.ui.arcade import Geometry, draw_arcade
from termgrid.graphics.style import BACKGROUND_BITS
from tests.support import Clock, open_scene, picture, play, player_of, press, screen, shown, watch

BIKE = "<=]  <oo)\n\n\n\n[=>   o\n"


def test_solution_goes_to_stdout_and_passes_check(run, file):
    solved = run("frogger", "five-lanes")
    assert solved.err == "crossings 8, corners 0, confined yes, score 10\n"
    checked = run("frogger", "five-lanes", "--check", file(solved.out))
    assert checked == (
        0,
        "legal for all 60 frames\ncrossings 8\ncorners 0\nconfined yes\nscore 10\nbest score 10\n",
        "",
    )


def test_check_prints_collision_diagram_and_exits_1(run, file):
    result = run("frogger", file(BIKE), "--check", file("^", "moves"))
    assert result.code == 1
    assert result.out.splitlines()[:12] == picture("""
        squashed in frame 5 at row 5, column 11: hit, a vehicle was where it ended the frame

         before frame 5              after the move .
        +-----------------------+   +-----------------------+
        |:::::::::::::::::::::::|   |:::::::::::::::::::::::|
        |             <=]  <oo) |   |           <=]  <oo)   |
        |                       |   |                       |
        |                       |   |                       |
        |                       |   |                       |
        |   [=>   o @           |   |     [=>   X           |
        |:::::::::::::::::::::::|   |:::::::::::::::::::::::|
        +-----------------------+   +-----------------------+
    """)


def test_check_reads_moves_from_stdin_and_reports_json(spawn, file):
    result = spawn("frogger", file(BIKE), "--check", "-", "--json", stdin="<v" + "." * 20)
    assert result.code == 1 and "ignored (6)" in result.err
    assert result.json == {
        "frames": 16,
        "moves": "<v" + "." * 14,
        "legal": False,
        "crossings": 0,
        "corners": 0,
        "confined": True,
        "score": 0,
        "squashed": {"frame": 1, "cause": "off-grid", "row": 7, "column": 10},
        "best_score": 2,
        "losses": [{"frame": 1, "move": "v", "better": ".", "cost": 2}],
        "ran_out": False,
        "legal_under": [],
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("- --check -", "two inputs"),
        ("corners --play", "needs a terminal"),
        ("corners --at 401", "the last frame is 400"),
        ("corners --seed 1", "--generate"),
        ("corners --generate 100", "no INPUT"),
        ("--generate 100001", "from 12 to 100,000"),
        ("corners --moves absent", "absent: no such file"),
    ],
)
def test_invalid_or_conflicting_options_are_rejected(run, arguments, cause):
    assert cause in run("frogger", *arguments.split()).refusal


def test_generate_prints_reproducible_seed(run):
    first = run("frogger", "--generate", 80)
    assert run("frogger", "--generate", 80, *first.err.split()[1:3]).out == first.out


def test_small_window_draws_one_character_per_cell(file):
    player = watch("frogger", file(BIKE, "bike"), "--at", 3, size=(64, 13))
    assert [line[1:] for line in screen(player)] == picture("""
        Frogger: bike                     0 crossings  Score 0  Best 2
        safe north        |+:::::::::::::::::::::+|        scores next
        express                             <=]  <oo)     <<<  2/frame
        gridlock                                          >  0.5/frame
        free-flowing                                      <<   1/frame
        gridlock                                          <  0.5/frame
        express           [=>   o                         >>>  2/frame
        safe south        |+::::::::::@::::::::::+|
        moves made                  ...^^^^^^.vvvvvv           to come
            n: next crossing, t: take over, c: a character a cell

        ----------|-----------------------o---------------------------o
        frame 3 | 5 fps | paused | the best route          +/-  ? help
    """)


def test_arcade_view_matches_snapshot_at_80x24_without_colour(file):
    player = watch("frogger", file(BIKE, "bike"), "--at", 4)
    player.display = player.display._replace(colorful=False)
    assert screen(player) == picture(
        """
         Frogger: bike                                     0 crossings  Score 0  Best 2
        "   | +         "      " :             "      "      :        "      "  + |
            |         "      "   :           "      "        :      "      "      |
                                                            []#[]          []#[]#[]
                                                          <O#####O#      <O########O#
        --   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---


        --   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---


        --   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---


        --   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---   ---
                  []#[]           __o         o_o
                #O#####O>         O^O         /@\\
            | +            "     :                "          :           "      + |
           '|   '   "         "  :'    '   "         "   '   :'   "         "     |  '
         moves made                         ...^^^^^^.vvvvvv                    to come
                     n: next crossing, t: take over, c: a character a cell

        ===================|------------------------o----------------------------------o
         frame 4 | 5 fps | paused | the best route          v glyphs  +/- speed  ? help
    """,
        margin=8,
    )
    assert "[=>   o" in shown(press(player, "c")) and "o_o" in shown(press(player, "c"))


@pytest.mark.parametrize("glyphs", Glyphs)
@pytest.mark.parametrize("size", [(80, 23), (120, 39), (200, 54)], ids=str)
def test_sprites_cover_exactly_occupied_cells(glyphs, size):
    road, geometry = generate_traffic(200, seed=4), Geometry.fitting(size[0], size[1] - 4)
    canvas, (width, height) = Canvas(size[0], geometry.height, glyphs), geometry.cell
    for frame in (30, 77, 120):
        draw_arcade(canvas, geometry, Journey(road), frame, 0)
        for row in LANES:
            lane = canvas.region(geometry.x(0), geometry.y(row), 23 * width, height)
            is_painted = (lane.styles != Style(background=(58, 58, 58)).code).any(axis=0)
            assert is_painted.reshape(23, width).any(axis=1).tolist() == [
                char != " " for char in road.view(row, frame)
            ]


@pytest.mark.parametrize("glyphs", Glyphs)
@pytest.mark.parametrize("colorful", [True, False])
def test_two_row_frog_has_face_in_every_glyph_set(glyphs, colorful):
    open_scene("frogger", "five-lanes").draw(canvas := Canvas(80, 22, glyphs, colorful))
    assert canvas.lines()[17][38:41] == "o_o"


def test_three_row_vehicles_have_wheels_and_noses(file):
    scene = open_scene("frogger", file(BIKE))
    scene.seek(4)
    scene.draw(canvas := Canvas(120, 35, colorful=False))
    assert [line[75:].rstrip() for line in canvas.lines()[7:10]] == [
        "    #:::::::::#              #::::::::::::::#",
        "  <##############          <#################",
        "   O           O            O",
    ]


def test_traffic_and_frog_are_interpolated_between_frames(file):
    scene = open_scene("frogger", file(BIKE), "--moves", file("....<", "moves"))
    scene.seek(4)
    places = []
    for fraction in (0, 1 / 3, 2 / 3):
        scene.draw_between(canvas := Canvas(80, 22, colorful=False), fraction)
        text = canvas.lines()
        places.append((text[16].index("O^O"), text[17].index("o_o")))
    assert places == [(26, 38), (28, 37), (30, 36)]


def test_scene_fills_most_of_large_window():
    canvas = watch("frogger", "rush-hour", size=(200, 55)).draw()
    assert (canvas.styles & BACKGROUND_BITS).any(axis=1).sum() >= 0.7 * 55


def test_wide_and_control_characters_do_not_misalign_lanes(file):
    def road(vehicle):
        return screen(watch("frogger", file(f"{vehicle} é\no\no\no\no"), "--at", 5))

    assert road("🚗\x1b漢\x07\u0301\x0c\x85") == road("#######")


def test_n_key_jumps_to_next_crossing_and_last_frame_shows_summary():
    player = watch("frogger", "five-lanes")
    titles = [screen(press(player, "n"))[0] for _ in range(8)]
    assert [re.search(r"(\d) crossing", title)[1] for title in titles] == [*"12345678"]
    assert " +1 " in shown(player) and "no more crossings" in shown(press(player, "n"))
    lines = screen(press(player, "g60", "enter"))
    assert lines[0].endswith("8 crossings, +2 for the middle  Score 10  Best 10")
    assert [line.strip() for line in lines[19:21]] == [
        "The road is clear",
        "r: watch it again, t: take over",
    ]


def test_title_shows_corner_bonus():
    title = screen(watch("frogger", "corners", "--at", "end"))[0]
    assert title.endswith("36 crossings, +3 for 4 corners  Score 39  Best 39")


def test_fatal_move_string_replays_up_to_collision(file):
    player = watch("frogger", file(BIKE), "--moves", file("^", "moves"), "--at", "end")
    assert player.frame == 6
    assert "SPLAT! A vehicle hit the frog" in shown(player)
    assert "o_o" not in shown(player) and "o_o" in shown(press(player, ","))


def test_stepping_back_in_play_mode_undoes_collision(file):
    player = press(watch("frogger", file(BIKE), "--play"), "wwww.", "up")
    assert "squashed" in screen(player)[-1] and "Score 0  Best 2" in shown(player)
    assert press(player, "k").frame == 6
    assert "SPLAT" not in shown(press(player, ",."))


def test_hopping_or_resuming_after_rewind_discards_later_moves(file):
    player = press(watch("frogger", file(BIKE), "--play"), "kkkh,,,")
    assert player.scene.report().data["moves"].startswith("^^^<")
    assert press(player, ".l").scene.report().data["moves"].startswith("^^>..")
    assert press(player, ",", "space").scene.report().data["moves"].startswith("^^...")


def test_following_hints_scores_optimum_and_saved_moves_pass_check(run, tmp_path):
    player, path = watch("frogger", "five-lanes", "--play"), tmp_path / "mine.txt"
    for _ in range(60):
        hint = re.search(r"hint: (?:hop )?(\w+)", shown(press(player, "i")))[1]
        press(player, "w" if hint == "wait" else hint)
    assert "Score 10  Best 10" in shown(player)
    press(player, f"s{path}", "enter")
    assert run("frogger", "five-lanes", "--check", path, "--json").json["score"] == 10


def test_play_starts_with_countdown_then_runs_in_real_time(file):
    clock = Clock()
    scene = open_scene("frogger", file("\no" + " " * 400 + "o\n\n\n\n"), "--play")
    player, digits = player_of(scene, (80, 24), clock, paused=False), []
    for _ in range(3):
        assert "get ready" in shown(player) and player.frame == 0
        digits.append(shown(player))
        play(player, clock, 1)
    assert len(set(digits)) == 3 and "get ready" not in shown(player)
    play(player, clock, 2)
    assert player.frame == 4


def test_each_arrow_press_hops_immediately_and_advances_frame(file):
    clock = Clock()
    scene = open_scene("frogger", file("\no" + " " * 400 + "o\n\n\n\n"), "--play")
    player = player_of(scene, (80, 24), clock, paused=False)
    play(player, clock, 3.1)
    for taps in range(1, 7):
        play(press(player, "up"), clock, 0.15)
        assert player.frame == taps
    assert scene.report().data["moves"].startswith("^^^^^^.")


def test_review_appears_only_after_game_ends():
    player = press(watch("frogger", "five-lanes", "--play"), "w" * 30)
    assert "!" not in screen(player)[-2] and "costly" not in shown(player)
    press(player, "w" * 30)
    assert "Score 0  Best 10" in screen(player)[0] and "m: 8 costly moves" in shown(player)
    assert screen(player)[-2].count("!") == 8
    press(player, "m")
    assert re.search(r"A wait cost \d points?; the pale ghost frog shows .*, up", shown(player))
    assert "?_?" in shown(player)
    visited = player.frame
    assert screen(press(player, "right", "left"))[-2].count("!") >= 7  # which only step
    assert press(player, "t", "up").scene.report().data["moves"].index("^") == visited - 1
    assert "!" not in screen(player)[-2]


def test_player_moves_can_still_be_saved_after_opening_game_review(tmp_path):
    player = press(watch("frogger", "five-lanes", "--play"), "hm")
    assert "when the game is over" in shown(player)
    press(player, "j", "m", f"s{tmp_path / 'mine.txt'}", "enter")
    assert (tmp_path / "mine.txt").read_text() == "<v\n"


def test_emergency_save_writes_players_own_moves_but_not_solver_moves(tmp_path):
    player = press(watch("frogger", "five-lanes", "--play"), "hjm")
    assert "your game" in shown(player)
    assert player.scene.rescue_work(tmp_path / "mine").read_text() == "<v\n"
    assert watch("frogger", "five-lanes").scene.rescue_work(tmp_path / "other") is None


def test_restarted_game_gets_new_review():
    player = press(watch("frogger", "five-lanes", "--play"), "j")
    assert "m: 1 costly move" in shown(player)
    assert "m: 8 costly moves" in shown(press(player, "r", "w" * 60))


def test_collision_frame_shows_move_solver_would_have_made_instead(file):
    player = press(watch("frogger", file(BIKE), "--play"), "wwwww", "up")
    assert "SPLAT! A vehicle hit the frog; " in shown(player)
    assert "ghost frog chose" in shown(player) and "?_?" in shown(player)


@pytest.mark.parametrize("size", [(80, 24), (80, 25), (120, 36), (200, 55)], ids=str)
@pytest.mark.parametrize("keys", ["t", "ti", "tr"])
def test_notice_does_not_hide_key_hints(size, keys):
    text = shown(press(watch("frogger", "five-lanes", size=size), keys))
    assert "arrows: hop" in text and re.search("yours now|hint: |new game", text)


def test_arrows_hop_in_real_time_on_terminal(terminal):
    app = terminal("frogger", "motorway", "--play", "--fps", 10).see(r"frame [1-9]")
    app.send("\x1b[D\x1b[C")
    app.see(r"moves made +\.+<\.?>")
    assert "paused" not in app.text


def test_play_mode_shows_highest_possible_score_even_when_goal_is_most_crossings(run, file):
    road = file(run("frogger", "--generate", 200, "--seed", 3).out)
    assert run("frogger", road, "--goal", "crossings", "--json").json["score"] == 23
    assert run("frogger", road, "--json").json["score"] == 25
    assert "Best 25" in shown(watch("frogger", road, "--play", "--goal", "crossings"))


@pytest.mark.parametrize("keys", ["+", "-", "+++++-", "+" * 12])
def test_speed_change_does_not_alter_countdown_digit(keys):
    clock = Clock()
    player = player_of(open_scene("frogger", "five-lanes", "--play"), (80, 24), clock, paused=False)
    player.update()
    before = screen(player)[:-1]
    press(player, keys).update()
    assert "get ready" in "".join(before) and screen(player)[:-1] == before


def test_play_mode_tells_player_which_way_to_cross_next(file):
    player = watch("frogger", file(f"{' ' * 60}o\no\no\no\n{'o' + ' ' * 60}o"), "--play")
    assert "Cross to the top. Traffic and edges kill" in shown(player)
    assert "Now cross back" in shown(press(player, *["up"] * 6))

import pytest

from tests.support import picture, press, screen, shown, watch

BIKE = "<=]  <oo)\n\n\n\n[=>   o\n"


def test_the_solution_goes_to_stdout_and_passes_the_check(run, file):
    solved = run("frogger", "five-lanes")
    assert solved.err == "crossings 8, corners 0, confined yes, score 10\n"
    checked = run("frogger", "five-lanes", "--check", file(solved.out))
    assert checked == (
        0,
        "legal for all 60 frames\ncrossings 8\ncorners 0\nconfined yes\nscore 10\n",
        "",
    )


def test_a_squash_is_shown_and_exits_1(run, file):
    result = run("frogger", file(BIKE), "--check", file("^", "moves"))
    assert result.code == 1
    assert result.out.splitlines() == picture("""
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


def test_moves_from_stdin_as_json(spawn, file):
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
def test_contradictions(run, arguments, cause):
    assert cause in run("frogger", *arguments.split()).refusal


def test_generate_names_the_seed_that_repeats_it(run):
    first = run("frogger", "--generate", 80)
    assert run("frogger", "--generate", 80, *first.err.split()[1:3]).out == first.out


def test_the_replay_in_a_small_window(file):
    player = watch("frogger", file(BIKE, "bike"), "--at", 3, size=(64, 14))
    assert [line[1:] for line in screen(player)] == picture("""
        Frogger: bike                          the best possible score
        safe north        |+:::::::::::::::::::::+|        scores next
        express                             <=]  <oo)     <<<  2/frame
        gridlock                                          >  0.5/frame
        free-flowing                                      <<   1/frame
        gridlock                                          <  0.5/frame
        express           [=>   o                         >>>  2/frame
        safe south        |+::::::::::@::::::::::+|
        made                        ...^^^^^^.vvvvvv            coming
        crossings 0      corners 0 ----      confined yes      score 0
        =========............................................  3 of 16
                         n jumps to the next crossing

        frame 3 | 5 fps | paused | score 0 | crossings 0        ? help
    """)


def test_wide_and_control_characters_do_not_bend_the_road(file):
    def road(vehicle):
        return screen(watch("frogger", file(f"{vehicle} é\no\no\no\no"), "--at", 5))

    assert road("🚗\x1b漢\x07\u0301\x0c\x85") == road("#######")


def test_n_jumps_from_crossing_to_crossing_and_the_end_is_a_summary():
    player = watch("frogger", "five-lanes")
    assert [screen(press(player, "n"))[-1].split("crossings ")[1][0] for _ in range(8)] == [
        *"12345678"
    ]
    assert "no more crossings" in shown(press(player, "n"))
    assert "8 crossings + 25% for staying confined = score 10" in shown(
        press(player, "g60", "enter")
    )


def test_a_failing_string_is_replayed_up_to_its_splat(file):
    player = watch("frogger", file(BIKE), "--moves", file("^", "moves"), "--at", "end")
    assert player.frame == 6
    assert "*X*" in shown(player) and "SPLAT in frame 5: hit" in shown(player)
    assert "@" not in shown(player) and "@" in shown(press(player, ","))


def test_play_takes_a_frame_a_key_and_stepping_back_undoes_a_squash(file):
    player = press(watch("frogger", file(BIKE), "--play"), "wwww.", "up")
    assert "squashed" in screen(player)[-1] and "of the best possible 2" in shown(player)
    assert press(player, "k").frame == 6
    assert "SPLAT" not in shown(press(player, ",."))


def test_a_hop_or_playing_on_discards_the_future(file):
    player = press(watch("frogger", file(BIKE), "--play"), "kkkh,,,")
    assert player.scene.report().data["moves"].startswith("^^^<")
    assert press(player, ".l").scene.report().data["moves"].startswith("^^>..")
    assert press(player, ",", "space").scene.report().data["moves"].startswith("^^...")


def test_following_the_hints_scores_the_optimum_and_the_moves_can_be_checked(run, tmp_path):
    player, path = watch("frogger", "five-lanes", "--play"), tmp_path / "mine.txt"
    for _ in range(60):
        hint = screen(press(player, "i"))[-2].split()[-2]
        press(player, "w" if hint == "wait" else hint)
    assert "You scored 10 of the best possible 10" in shown(player)
    press(player, f"s{path}", "enter")
    assert run("frogger", "five-lanes", "--check", path, "--json").json["score"] == 10


def test_arrows_hop_in_real_time_on_a_terminal(terminal, file):
    app = terminal("frogger", file("\no" + " " * 400 + "o\n\n\n\n"), "--play").see(r"frame [1-9]")
    app.send("\x1b[D" * 11)
    app.see(r"corners 1 .*confined no")
    assert "paused" not in app.text


def test_a_wide_window_stretches_vehicles_without_breaking_them(file):
    assert "<====]    <oooooo)" in shown(watch("frogger", file(BIKE), "--at", 3, size=(120, 30)))


def test_play_names_the_best_score_even_when_hints_aim_for_crossings(run, file):
    road = file(run("frogger", "--generate", 200, "--seed", 3).out)
    assert run("frogger", road, "--goal", "crossings", "--json").json["score"] == 23
    assert run("frogger", road, "--json").json["score"] == 25
    assert "the best score is 25" in shown(watch("frogger", road, "--play", "--goal", "crossings"))

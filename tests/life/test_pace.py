"""The step size (generations per frame) and top speed."""

import json

import pytest

from termgrid.life import Field
from termgrid.player.playback import TOP_SPEED, Playback
from termgrid.scene import MAX_FRAME
from tests.support import Clock, Counter, open_scene, play, player_of, press, screen, watch


def status(player):
    return screen(player)[-1]


def test_step_keys_choose_power_of_two_or_typed_number():
    player = watch("life", "gosper-gun")
    assert status(press(player, "]]].")).startswith(" gen 8 | 10 fps | paused | step 8 | pop")
    assert "gen 38 | 10 fps | paused | step 30 |" in status(press(player, "G30", "enter", "."))
    assert "step 16 |" in status(press(player, "[")) and "gen 22 " in status(press(player, ","))
    assert "step" not in status(press(player, "[" * 9))
    assert "gen 1,048,598 | 10 fps | paused | step 2^20" in status(press(player, "]" * 20, "."))
    assert "step 2^30" in status(press(player, "]" * 70))
    assert "step 2^40" in status(press(player, "G", "ctrl-u", "2^40", "enter", "]"))


def test_step_option_applies_to_printed_and_recorded_frames(run, tmp_path):
    pictures = run("life", "glider", "--step", 7, "--at", 2, "--frames", 3).out.split("\n\n")
    assert pictures[2] == run("life", "glider", "--at", 16).out
    path = tmp_path / "gun.cast"
    note = run("life", "gosper-gun", "--step", 30, "--frames", 5, "--record", path).err
    events = [json.loads(line) for line in path.read_text().splitlines()[1:]]
    assert "frames 0 to 120, 0.5 s" in note and events[1][0] == pytest.approx(0.1)


@pytest.mark.parametrize("option", ["--identify", "--census", "--save=-", "--check=-"])
def test_step_option_is_rejected_where_it_has_no_effect(run, option):
    assert "--step" in run("life", "glider", "--step", 2, option).refusal


@pytest.mark.parametrize("fps", [10, 500, 30_000])
def test_playback_advances_in_whole_steps_at_requested_fps(fps):
    clock, scene = Clock(), Counter()
    scene.frames_a_step = 30
    playback = Playback(scene, clock, fps, paused=False)
    playback.go_to(7)
    end = clock.now + 5
    while clock.now < end:
        clock.now += playback.wait_time()
        playback.update()
        assert playback.frame % 30 == 7
    assert playback.frame == pytest.approx(30 * fps * 5, rel=0.03)


class SlowLeaper(Counter):
    """A scene in which every leap takes one second regardless of length, as in a large pattern."""

    def seek_toward(self, start, goal, out_of_time):
        self._clock.now += 1
        return goal


def test_top_speed_keeps_doubling_step_size_even_when_steps_are_slow():
    clock = Clock()
    playback = Playback(SlowLeaper(clock=clock), clock, TOP_SPEED, paused=False)
    for _ in range(12):
        clock.now += playback.wait_time()
        playback.update()
    assert playback.frame == 2**21


def test_slowing_down_abandons_long_leap():
    clock = Clock()
    playback = Playback(Counter(clock=clock, cost=0.01), clock, TOP_SPEED, paused=False)
    clock.now += 1
    playback.update()
    playback.change_speed(-1)
    assert 0 < playback.frame < 10 and playback.wait_time() > 0


def test_pattern_name_is_truncated_only_when_status_line_is_full(file):
    name = "A spaceship with a long and wandering name"
    path = file(f"#N {name}\nx = 3, y = 3, rule = B3/S23{Field.infinite().suffix}\nbo$2bo$3o!")
    assert name in status(watch("life", path, size=(120, 24)))
    assert "| A spaceship with" in status(watch("life", path)) and name not in status(
        watch("life", path)
    )


@pytest.mark.parametrize("step", [1, 30, 2**20, 2**30])
def test_top_speed_takes_over_100_days_to_reach_max_frame(step):
    clock, scene = Clock(), Counter()
    scene.frames_a_step = step
    playback = Playback(scene, clock, TOP_SPEED, paused=False)
    play(playback, clock, 5)
    before = playback.frame
    play(playback, clock, 1)
    assert 2**35 < playback.frame - before < MAX_FRAME / (100 * 24 * 3600)


def test_minus_restores_normal_playback_after_top_speed():
    clock = Clock()
    player = player_of(open_scene("life", "glider"), (80, 24), clock, paused=False)

    def wait(seconds):
        for _ in range(round(seconds * 60)):
            clock.now += 1 / 60
            player.update()

    for pressed in "+" * 90 + "-" * 15:
        press(player, pressed)
        wait(1 / 30)
    assert "| 10 fps |" in status(player)
    frame, picture = player.frame, screen(player)[:-1]
    wait(1)
    assert player.frame == frame + 10 and screen(player)[:-1] != picture

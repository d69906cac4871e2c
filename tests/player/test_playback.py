import pytest

from termgrid.player.playback import TOP_SPEED, Playback
from tests.support import Clock, Counter, play


@pytest.mark.parametrize("fps", [0.5, 10, 60, 120, 10_000])
def test_fps_sets_steps_per_second_and_redraws_cap_at_60(fps):
    clock = Clock()
    playback = Playback(Counter(), clock, fps, paused=False)
    assert play(playback, clock, 4) == 4 * min(fps, 60)
    assert playback.frame == 4 * fps


def test_catch_up_after_stall_is_bounded():
    clock = Clock()
    playback = Playback(Counter(), clock, 10, paused=False)
    clock.now += 3600
    play(playback, clock, 0)
    assert playback.frame == 3


def test_paused_time_does_not_advance_playback():
    clock = Clock()
    playback = Playback(Counter(), clock, 10, paused=True)
    assert playback.wait_time() is None
    clock.now += 50
    playback.set_paused(False)
    play(playback, clock, 1)
    assert playback.frame == 10


def test_finite_scene_stops_at_end_and_sleeps():
    clock = Clock()
    playback = Playback(Counter(length=7), clock, 1000, paused=False)
    play(playback, clock, 5)
    assert (playback.frame, playback.at_end, playback.wait_time()) == (7, True, None)


def test_slow_scene_advances_in_short_updates():
    clock = Clock()
    playback = Playback(Counter(clock=clock, cost=0.05), clock, 10_000, paused=False)
    longest = 0
    for _ in range(300):
        before = clock.now = clock.now + playback.wait_time()
        playback.update()
        longest = max(longest, clock.now - before)
    assert playback.frame == 300 and longest < 0.06


def test_speed_change_snaps_to_presets_and_clamps_at_limits():
    playback = Playback(Counter(), Clock(), 7, paused=True)
    playback.change_speed(+1)
    assert playback.fps == 10
    for direction, limit in (+1, TOP_SPEED), (-1, 0.5):
        for _ in range(30):
            playback.change_speed(direction)
        assert playback.fps == limit


def test_speed_change_preserves_elapsed_fraction_of_step():
    clock = Clock()
    playback = Playback(Counter(), clock, 1, paused=False)
    clock.now += 0.75
    playback.change_speed(+1)
    assert playback.wait_time() == pytest.approx(0.25 / 2)


@pytest.mark.parametrize(("cost", "rate"), [(0.02, 50), (0.001, None)])
def test_meter_reports_actual_rate_when_below_target(cost, rate):
    clock = Clock()
    playback = Playback(Counter(clock=clock, cost=cost), clock, 500, paused=False)
    play(playback, clock, 3)
    assert playback.meter.shortfall == (rate and pytest.approx(rate, rel=0.1))
    playback.set_paused(True)
    assert playback.meter.shortfall is None


def test_loop_shows_first_frame_on_every_pass():
    clock, shown = Clock(), []
    playback = Playback(Counter(length=2), clock, 10, paused=False)
    playback.loops = True
    for _ in range(6):
        clock.now += playback.wait_time()
        shown += [playback.frame] if playback.update() else []
    assert shown == [1, 2, 0, 1, 2, 0]


def test_top_speed_advances_by_growing_powers_of_two():
    clock = Clock()
    playback = Playback(Counter(), clock, TOP_SPEED, paused=False)
    playback.go_to(5)
    frames = []
    for _ in range(12):
        clock.now += playback.wait_time()
        playback.update()
        frames.append(playback.frame)
    assert frames[:8] == [2**power for power in range(10, 18)]

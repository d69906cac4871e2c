import pytest

from termgrid.player.playback import TOP_SPEED, Playback
from tests.support import Clock, Counter, play


@pytest.mark.parametrize("fps", [0.5, 10, 60, 120, 10_000])
def test_fps_is_steps_a_second_and_pictures_stop_at_60(fps):
    clock = Clock()
    playback = Playback(Counter(), clock, fps, paused=False)
    assert play(playback, clock, 4) == 4 * min(fps, 60)
    assert playback.frame == 4 * fps


def test_catching_up_after_a_stall_is_bounded():
    clock = Clock()
    playback = Playback(Counter(), clock, 10, paused=False)
    clock.now += 3600
    play(playback, clock, 0)
    assert playback.frame == 3


def test_time_spent_paused_is_not_played():
    clock = Clock()
    playback = Playback(Counter(), clock, 10, paused=True)
    assert playback.wait_time() is None
    clock.now += 50
    playback.set_paused(False)
    play(playback, clock, 1)
    assert playback.frame == 10


def test_a_finite_scene_stops_at_its_end_and_sleeps():
    clock = Clock()
    playback = Playback(Counter(length=7), clock, 1000, paused=False)
    play(playback, clock, 5)
    assert (playback.frame, playback.at_end, playback.wait_time()) == (7, True, None)


def test_a_scene_that_cannot_keep_up_gets_small_bursts():
    clock = Clock()
    playback = Playback(Counter(clock=clock, cost=0.05), clock, 10_000, paused=False)
    longest = 0
    for _ in range(300):
        before = clock.now = clock.now + playback.wait_time()
        playback.update()
        longest = max(longest, clock.now - before)
    assert playback.frame == 300 and longest < 0.06


def test_speed_steps_from_an_odd_value_and_stops_at_the_ends():
    playback = Playback(Counter(), Clock(), 7, paused=True)
    playback.change_speed(+1)
    assert playback.fps == 10
    for direction, limit in (+1, TOP_SPEED), (-1, 0.5):
        for _ in range(30):
            playback.change_speed(direction)
        assert playback.fps == limit


def test_a_change_of_speed_keeps_the_part_of_a_step_that_has_passed():
    clock = Clock()
    playback = Playback(Counter(), clock, 1, paused=False)
    clock.now += 0.75
    playback.change_speed(+1)
    assert playback.wait_time() == pytest.approx(0.25 / 2)


@pytest.mark.parametrize(("cost", "rate"), [(0.02, 50), (0.001, None)])
def test_the_real_rate_is_known_when_it_falls_short(cost, rate):
    clock = Clock()
    playback = Playback(Counter(clock=clock, cost=cost), clock, 500, paused=False)
    play(playback, clock, 3)
    assert playback.meter.shortfall == (rate and pytest.approx(rate, rel=0.1))
    playback.set_paused(True)
    assert playback.meter.shortfall is None


def test_a_loop_shows_its_first_frame_each_time_round():
    clock, shown = Clock(), []
    playback = Playback(Counter(length=2), clock, 10, paused=False)
    playback.loops = True
    for _ in range(6):
        clock.now += playback.wait_time()
        shown += [playback.frame] if playback.update() else []
    assert shown == [1, 2, 0, 1, 2, 0]


def test_top_speed_goes_by_growing_powers_of_two():
    clock = Clock()
    playback = Playback(Counter(), clock, TOP_SPEED, paused=False)
    playback.go_to(5)
    frames = []
    for _ in range(12):
        clock.now += playback.wait_time()
        playback.update()
        frames.append(playback.frame)
    assert frames[:8] == [2**power for power in range(10, 18)]

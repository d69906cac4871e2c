"""The event loop, with a fake session and a fake clock."""

import gc
import weakref
from collections import deque
from types import SimpleNamespace

import pytest

from termgrid.cli.starting import starter
from termgrid.player.events import Key
from termgrid.player.settings import Display, Settings
from termgrid.terminal.loop import run
from termgrid.terminal.session import Wakeup
from tests.support import Clock, Counter


class Typist:
    """A session that sends `key` every `gap` seconds, and quits after one second."""

    display = Display()
    may_draw_early = True

    def __init__(self, clock, key, gap):
        self.keyboard = SimpleNamespace(events=deque())
        self.pictures, self.wakings = [], 0
        self._clock, self._key, self._gap, self._end = clock, key, gap, clock.now + 1

    def paint(self, canvas, due):
        self.pictures.append((due - self._end + 1, canvas.lines()[0]))

    def wait(self, until, _other):
        self.wakings += 1
        key_time = min(self._clock.now + self._gap, self._end)
        self._clock.now = max(self._clock.now, min(until, key_time))
        if key_time <= until:
            self.keyboard.events.append(Key("q" if key_time == self._end else self._key))
        return Wakeup(False, False)

    point = set_raw = show_all = lambda *_: None


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("termgrid.terminal.loop.time", SimpleNamespace(monotonic=clock))
    return clock


def test_key_flood_redraws_60_times_per_second(clock):
    session = Typist(clock, ".", gap=0.001)
    assert run(session, starter(Counter(), Settings(paused=True))).frame > 900
    assert 59 <= len(session.pictures) <= 62


def test_frames_rendered_in_advance_are_shown_at_their_scheduled_times(clock):
    session = Typist(clock, "", gap=9)
    run(session, starter(Counter(), Settings(fps=50)))
    assert session.pictures[:50] == [(pytest.approx(n / 50), f"at {n}") for n in range(50)]
    assert session.wakings < 25


def test_garbage_is_collected_only_between_frames(clock):
    alive, counts = weakref.WeakSet(), []

    class Litterer(Counter):
        def draw(self, canvas):
            assert not gc.isenabled()
            ring = Counter()
            ring.ring = ring
            alive.add(ring)
            counts.append(len(alive))

    run(Typist(clock, "", gap=9), starter(Litterer(), Settings(fps=60)))
    assert len(counts) > 50 and max(counts) < 10 and gc.isenabled()


def test_raw_mode_is_set_before_first_paint(clock):
    scene = Counter()
    scene.takes_raw_keys = True
    session = Typist(clock, "", gap=9)
    pictures_before = []
    session.set_raw = lambda is_raw: is_raw and pictures_before.append(len(session.pictures))
    run(session, starter(scene, Settings(paused=True)))
    assert pictures_before[0] == 0

"""The render loop."""

import gc
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from termgrid.player.playback import PAINT_INTERVAL
from termgrid.player.player import Player
from termgrid.player.settings import Display
from termgrid.scene.seeking import SLICE_SECONDS, Clock
from termgrid.terminal.session import Session, Wakeup

_LEAD_SECONDS = 0.055  # how early a picture may be drawn
_CHEAP_SECONDS = 0.004  # the time budget, after each wake-up, for drawing pictures early
_SWEEPS_PER_FULL_GC = 200
_MAX_BLOCKS_FOR_FULL_GC = 200_000


class LeadingClock:
    """A monotonic clock that can be set ahead of real time, so pictures can be drawn early."""

    def __init__(self) -> None:
        self._skipped_to = 0.0

    def __call__(self) -> float:
        return max(time.monotonic(), self._skipped_to)

    def skip_to(self, moment: float) -> None:
        self._skipped_to = moment


def run(session: Session, start_player: Callable[[Display, Clock], Player]) -> Player:
    """Run a player until it is finished. Waiting for an event is the only sleep.

    A picture drawn straight after another costs a third of one drawn after a sleep, when the
    processor's caches are cold. So cheap pictures are drawn a few at a time, and shown when due.
    """
    clock = LeadingClock()
    player = start_player(session.display, clock)
    with _manual_gc() as sweep:
        is_stale = True
        next_paint = 0.0
        woke = 0.0
        while not player.finished:
            # Set raw mode first, or Ctrl-C could quit while the screen says it is forwarded.
            session.set_raw(player.scene.takes_raw_keys)
            if is_stale and (now := clock()) >= next_paint:
                session.point(player.pointer)
                session.paint(player.draw(), due=now)
                # Half an interval of slack absorbs late wake-ups without raising the average rate.
                next_paint = max(next_paint, now - PAINT_INTERVAL / 2) + PAINT_INTERVAL
                is_stale = False
            timeout = player.wait_time()
            until = math.inf if timeout is None else clock() + timeout
            if is_stale:
                until = min(until, next_paint)
            is_cheap = session.may_draw_early and time.monotonic() < woke + _CHEAP_SECONDS
            if timeout and is_cheap and until < woke + _LEAD_SECONDS:
                clock.skip_to(until)
                is_stale |= player.update()
            else:
                sweep()
                wakeup = session.wait(until, player.scene.awaited_descriptor())
                woke = time.monotonic()
                is_stale |= _act(session, player, wakeup)
    session.show_all()
    return player


def _act(session: Session, player: Player, wakeup: Wakeup) -> bool:
    """Hand events and input to the player, and return whether the picture may have changed."""
    player.display = session.display
    if wakeup.raw_keys and (others := player.scene.on_raw_keys(player, wakeup.raw_keys)):
        session.keyboard.feed(others, time.monotonic())
    events = session.keyboard.events
    has_events = bool(events)
    # For one slice of time only, so that a flood of keys cannot freeze the picture.
    deadline = time.monotonic() + SLICE_SECONDS
    while events and not player.finished and time.monotonic() < deadline:
        player.handle(events.popleft())
    if player.copied is not None:
        session.copy(player.copied)
        player.copied = None
    if wakeup.is_other_ready:
        player.take_input()
    has_moved = not player.finished and player.update()
    return has_events or has_moved or any(wakeup)


@contextmanager
def _manual_gc() -> Iterator[Callable[[], None]]:
    """Yield a function that collects garbage, to call after each slice of work.

    Python's automatic collection pauses for hundreds of milliseconds to walk a large cache,
    even in its young generations when objects die as fast as they are made.
    """
    sweeps = count(1)
    baseline = sys.getallocatedblocks()

    def sweep() -> None:
        is_due = next(sweeps) % _SWEEPS_PER_FULL_GC == 0
        is_cheap = is_due and sys.getallocatedblocks() - baseline < _MAX_BLOCKS_FOR_FULL_GC
        gc.collect(2 if is_cheap else 1)

    gc.disable()
    gc.freeze()
    try:
        yield sweep
    finally:
        gc.unfreeze()
        gc.enable()

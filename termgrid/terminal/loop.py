"""The render loop."""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from termgrid.player.playback import PAINT_INTERVAL
from termgrid.player.player import Player
from termgrid.player.seeking import SLICE_SECONDS
from termgrid.terminal.session import Session

_SWEEPS_TO_A_FULL_ONE = 200
_MOST_BLOCKS_WALKED = 200_000


def run(session: Session, player: Player) -> None:
    """Run until the player is finished. Waiting for an event is the only sleep."""
    with _sweeping_by_hand() as sweep:
        is_stale, next_paint = True, 0.0
        while not player.finished:
            now = time.monotonic()
            if is_stale and now >= next_paint:
                session.point(player.pointer)
                session.paint(player.draw())
                # Half an interval of slack absorbs late wake-ups without raising the average rate.
                next_paint = max(next_paint, now - PAINT_INTERVAL / 2) + PAINT_INTERVAL
                is_stale = False
            timeout = player.wait_time()
            if is_stale:
                timeout = min(next_paint - now, PAINT_INTERVAL if timeout is None else timeout)
            is_stale |= _wait_and_act(session, player, timeout)
            sweep()


def _wait_and_act(session: Session, player: Player, timeout: float | None) -> bool:
    """True if the picture may have changed."""
    needs_paint, has_input = session.wait(timeout, player.scene.awaited_descriptor())
    player.display = session.display
    events = session.keyboard.events
    has_events = bool(events)
    # For one slice of time only, so that a flood of keys cannot freeze the picture.
    deadline = time.monotonic() + SLICE_SECONDS
    while events and not player.finished and time.monotonic() < deadline:
        player.handle(events.popleft())
    if has_input:
        player.take_input()
    has_moved = not player.finished and player.update()
    return needs_paint or has_events or has_input or has_moved


@contextmanager
def _sweeping_by_hand() -> Iterator[Callable[[], None]]:
    """Give a function that collects garbage, to call after each slice of work.

    Left to itself, Python's collector stops for hundreds of milliseconds to walk a large cache,
    even in its young generations when objects die as fast as they are made.
    """
    sweeps, baseline = count(1), sys.getallocatedblocks()

    def sweep() -> None:
        is_due = next(sweeps) % _SWEEPS_TO_A_FULL_ONE == 0
        is_cheap = is_due and sys.getallocatedblocks() - baseline < _MOST_BLOCKS_WALKED
        gc.collect(2 if is_cheap else 1)

    gc.disable()
    gc.freeze()
    try:
        yield sweep
    finally:
        gc.unfreeze()
        gc.enable()

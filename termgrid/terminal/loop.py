"""The render loop."""

import time
from collections.abc import Callable

from termgrid.player.playback import PAINT_INTERVAL, SLICE_SECONDS
from termgrid.player.player import Player
from termgrid.terminal.garbage import sweeping_by_hand
from termgrid.terminal.session import Session


def play(session: Session, player: Player) -> None:
    """Run until the player is finished. Waiting for a key is the only sleep."""
    session.use_mouse(player.scene.uses_mouse)
    with sweeping_by_hand() as sweep:
        _loop(session, player, sweep)


def _loop(session: Session, player: Player, sweep: Callable[[], None]) -> None:
    stale, next_paint = True, 0.0
    while not player.finished:
        now = time.monotonic()
        if stale and now >= next_paint:
            session.paint(player.draw())
            # Half an interval of slack absorbs late wake-ups without raising the average rate.
            stale, next_paint = False, max(next_paint, now - PAINT_INTERVAL / 2) + PAINT_INTERVAL
        timeout = player.wait_time()
        if stale:
            timeout = min(next_paint - now, PAINT_INTERVAL if timeout is None else timeout)
        stale |= session.wait(timeout)
        player.display = session.display
        stale |= _take_keys(session, player)
        stale |= not player.finished and player.update()
        sweep()


def _take_keys(session: Session, player: Player) -> bool:
    """Handle keys for one slice of time, so that a paste cannot freeze the picture."""
    events = session.keyboard.events
    any_key = bool(events)
    deadline = time.monotonic() + SLICE_SECONDS
    while events and not player.finished and time.monotonic() < deadline:
        player.handle(events.popleft())
    return any_key

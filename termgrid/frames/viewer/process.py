"""The viewer subprocess, which plays or records the frames that arrive on its stdin."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from termgrid.base import InputError, finish
from termgrid.base.streams import buffering_prints, print_message
from termgrid.cli.process import guarded
from termgrid.cli.starting import settings_of, starter
from termgrid.frames.feed import FRAMES_AHEAD, Feed
from termgrid.frames.frame import Drafts, Frame
from termgrid.frames.scene import FramesScene
from termgrid.frames.viewer.messages import (
    EXIT_SIGNAL,
    TERMINAL_IS_FREE,
    Ending,
    ExitReason,
    Request,
    Setup,
    messages_in,
)
from termgrid.frames.viewer.sharing import write_out
from termgrid.player.player import Player
from termgrid.player.settings import Display
from termgrid.scene import MAX_FRAME, Binding, Controls, Launch
from termgrid.scene.seeking import Clock
from termgrid.terminal.signals import Terminated, ignoring_signals

_SECONDS_AHEAD = 0.05  # of frames, when a loop keeps in step with the player
# Well below the feed's read-ahead limit, so reading continues and gets EOF if the program dies.
_MAX_FRAMES_AHEAD = FRAMES_AHEAD // 2


class _Producer:
    """Reads messages from the user's process, and replies with how many frames it may send."""

    def __init__(self, messages: Iterator[object], replies: int, setup: Setup) -> None:
        self.ending: Ending | None = None
        self.exit_reason = ExitReason.GO_ON if setup.recording_path else ExitReason.QUIT
        self.frames_ahead = 1 if setup.keeps_in_step else _MAX_FRAMES_AHEAD
        self.pause_at: int | None = None
        self.wants_terminal = False
        self.terminal = threading.Lock()  # held by whichever process owns the terminal
        self.has_taken_terminal = threading.Event()
        self.feed = Feed(self._frames(), coloring=setup.coloring)
        self.feed.on_wanted = self._allow
        self._is_recording = bool(setup.recording_path)
        self._messages = messages
        self._replies = replies
        self._received = 0

    def reply(self, line: object) -> None:
        with suppress(OSError):
            os.write(self._replies, f"{line}\n".encode())

    def _frames(self) -> Iterator[object]:
        message = self._next()
        while not isinstance(message, Ending):
            if message is Request.TERMINAL:
                self.wants_terminal = True
                yield Drafts(())  # which wakes the player
                message = self._lend_terminal()
                continue
            if message is Request.PAUSE:
                self.pause_at = self._received
            elif isinstance(message, Frame):
                self._received += 1
                yield message
                self._allow()
            message = self._next()
        self.ending = message
        if message.failure and not self._is_recording:
            raise InputError(message.failure)

    def _lend_terminal(self) -> object:
        """Lend the terminal to the program until its next message, and return that message."""
        with self.terminal:
            self.wants_terminal = False
            self.has_taken_terminal.set()
            self.reply(TERMINAL_IS_FREE)
            return self._next()

    def _next(self) -> object:
        message = next(self._messages, None)
        if message is None and not self._is_recording:  # the program died, and the shell is back
            os.kill(os.getpid(), signal.SIGTERM)
        return Ending("") if message is None else message

    def _allow(self) -> None:
        """Send the user's process a flow-control limit: how many frames it may send in total.

        The limit stays near the number received, so the program does not race on after a wait is
        cancelled.
        """
        wanted = MAX_FRAME if self._is_recording else self.feed.wanted
        self.reply(min(wanted + 1 + self.frames_ahead, self._received + _MAX_FRAMES_AHEAD))


class _ViewerScene(FramesScene):
    """Plays the program's frames, and obeys its requests to pause or to have the terminal."""

    def __init__(self, producer: _Producer, setup: Setup) -> None:
        super().__init__(producer.feed, setup.name)
        self.fps = setup.fps or self.fps
        self._producer = producer
        self._keeps_in_step = setup.keeps_in_step

    def on_readable(self, controls: Controls) -> None:
        super().on_readable(controls)
        producer = self._producer
        if producer.pause_at is not None and producer.pause_at < self._count:
            controls.paused = True
            controls.go_to(producer.pause_at)
            producer.pause_at = None
        if self._keeps_in_step:
            rate = 0 if controls.paused else controls.fps
            producer.frames_ahead = int(min(1 + rate * _SECONDS_AHEAD, _MAX_FRAMES_AHEAD))
        if producer.wants_terminal:
            controls.quit()

    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(("c",), "leave, and let it finish", self._leave, is_basic=True),
            *super().bindings(),
        ]

    def status(self) -> Sequence[str]:
        advice = [] if self._has_ended else ["c finishes"]
        return [*advice, *super().status()]

    def _leave(self, controls: Controls, _key: str) -> None:
        self._producer.exit_reason = ExitReason.GO_ON
        controls.quit()

    def _ending(self) -> str:
        return "program ended" if self._keeps_in_step else super()._ending()


def _play(producer: _Producer, setup: Setup) -> None:
    launch = Launch(setup.options, (), animated=True)
    launch.notes += setup.notes
    producer.feed.start()
    scene = _ViewerScene(producer, setup)
    try:
        settings = settings_of(scene.opened(launch), launch)
        player: Player | None = None

        def resumed(display: Display, clock: Clock) -> Player:
            nonlocal player
            if player is None:
                player = starter(scene, settings)(display, clock)
            player.finished = False
            player.display = display
            return player

        while _play_until_interrupted(producer, resumed):
            pass
        scene.wind_up()
    except InputError:
        if not (producer.ending and producer.ending.failure):  # which the other process reports
            raise


def _play_until_interrupted(
    producer: _Producer, start_player: Callable[[Display, Clock], Player]
) -> bool:
    """Play until the user quits (return False) or user code requests the terminal (True)."""
    from termgrid.terminal.loop import run  # lazy: recording does not need blessed
    from termgrid.terminal.session import open_session

    producer.terminal.acquire()
    producer.has_taken_terminal.clear()
    with buffering_prints(), open_session() as session:
        run(session, start_player)
    if is_lent := producer.wants_terminal:
        producer.terminal.release()
        producer.has_taken_terminal.wait()
    return is_lent


def _record(producer: _Producer, setup: Setup, path: Path) -> None:
    feed = producer.feed
    finish(feed.fetch(MAX_FRAME))
    if feed.failure:
        raise feed.failure
    frames = range(feed.oldest, feed.count)
    saver = FramesScene(feed, setup.name).saver
    fps = setup.options.fps or FramesScene.fps
    print_message(finish(saver.saving(path, frames, fps)))


def _write_out_prints() -> None:
    """Print the program's captured output, since the program may have been killed too."""
    with ignoring_signals():
        for descriptor in sys.argv[1:]:
            write_out(os.fdopen(int(descriptor), "r+b", buffering=0))


def serve() -> None:
    """Run the viewer until it is done, and exit the process."""
    parent = os.getppid()
    messages = messages_in(os.fdopen(os.dup(0), "rb"))
    if not isinstance(setup := next(messages, None), Setup):
        return
    replies = os.dup(2)
    producer = _Producer(messages, replies, setup)

    def work() -> int:
        try:
            if setup.recording_path:
                _record(producer, setup, setup.recording_path)
            else:
                _play(producer, setup)
        except Terminated:
            _write_out_prints()
            producer.reply("a signal ended it")
            raise
        producer.reply(producer.exit_reason.value)
        return 0

    code = guarded(work)
    sys.stderr.flush()
    os.close(replies)
    os.close(2)
    if EXIT_SIGNAL and os.getppid() == parent:
        os.kill(parent, EXIT_SIGNAL)
    os._exit(code)  # a thread may be blocked on reading, and must not delay the exit

"""Running a search on N worker processes, each of which takes every Nth batch of soups."""

import os
import pickle
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from termgrid.base import Work, ceil_div
from termgrid.life.search.tally import Tally
from termgrid.life.search.worker import SOUPS_PER_BATCH, Outcome, Plan

# A worker stays in the parent's process group, so that Ctrl-Z stops it too. Only the parent handles
# Ctrl-C.
_PROGRAM = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path.append(sys.argv[1])
from termgrid.life.search.worker import work
work()
"""
_SECONDS_BETWEEN_UPDATES = 0.2


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class SoupSearch:
    """Starts the worker processes, and tallies their reports with one thread for each."""

    def __init__(self, plan: Plan, jobs: int) -> None:
        self._tally = Tally(plan)
        self._lock = threading.Lock()
        self._receiver, self._sender = socket.socketpair()
        self._sender.setblocking(False)
        self._started = time.monotonic()
        self._last_outcome = self._started
        self._next_update = 0.0
        self._is_stopped = False
        self.failure = ""
        self.traceback = ""  # what the workers wrote to stderr
        batches = ceil_div(plan.soups, SOUPS_PER_BATCH)
        shares = [range(first, batches, jobs) for first in range(min(jobs, batches))]
        self._workers = [_start_worker() for _ in shares]
        self._workers_left = len(shares)
        self._threads = [
            threading.Thread(target=self._serve, args=each, daemon=True)
            for each in zip(self._workers, shares, strict=True)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def is_over(self) -> bool:
        return not self._workers_left

    @property
    def soups_a_second(self) -> float:
        return self._tally.soups / max(self._last_outcome - self._started, 0.001)

    @property
    def update_descriptor(self) -> int:
        """Return a descriptor that becomes readable when the tally changes or the search ends."""
        return self._receiver.fileno()

    def wait_for_update(self) -> None:
        """Block until `update_descriptor` is readable, and drain it."""
        self._receiver.recv(4096)

    @contextmanager
    def tally(self) -> Iterator[Tally]:
        """Yield the tally, holding its lock until the block ends."""
        with self._lock:
            yield self._tally

    def waiting(self) -> Work[None]:
        """Wait for the search to end, yielding the fraction of soups done."""
        while not self.is_over:
            self.wait_for_update()
            yield self._tally.soups / self._tally.plan.soups

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self._workers:
            worker.kill()
        for thread in self._threads:
            thread.join()
        self._receiver.close()
        self._sender.close()

    def _serve(self, worker: "subprocess.Popen[bytes]", batches: range) -> None:
        """Send a worker the numbers of its batches, and tally its outcomes until it ends."""
        assert worker.stdin and worker.stdout and worker.stderr
        is_finished = False
        with suppress(OSError), worker:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                worker.stdin.write(pickle.dumps((self._tally.plan, batches)))
                worker.stdin.flush()
                for _ in batches:
                    self._add(pickle.load(worker.stdout))
                is_finished = True
            self.traceback += worker.stderr.read().decode(errors="replace")
        if not (is_finished or self._is_stopped):
            self.failure = f"a worker ended early, with status {worker.returncode}"
        with self._lock:
            self._workers_left -= 1
        self._send_update()

    def _add(self, outcomes: list[Outcome]) -> None:
        with self._lock:
            for outcome in outcomes:
                self._tally.add(outcome)
        self._last_outcome = time.monotonic()
        if self._last_outcome >= self._next_update:
            self._send_update()

    def _send_update(self) -> None:
        self._next_update = time.monotonic() + _SECONDS_BETWEEN_UPDATES
        with suppress(BlockingIOError):  # the socket is full, so it is readable already
            self._sender.send(b".")


def _start_worker() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-c", _PROGRAM, str(Path(__file__).parents[3])]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)

"""Timing whole processes, with and without a terminal."""

import fcntl
import os
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from termgrid.vt.emulator import Emulator

TERMGRID = [str(Path(sys.executable).with_name("termgrid"))]
CHAR_SIZE = 8, 16  # pixels
IMPORT_NUMPY = [sys.executable, "-c", "import numpy"]

# A child's peak memory starts at its parent's, so a small process does the measuring.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, status, file=sys.stderr)
"""

Command = Sequence[str | Path]


class Cost(NamedTuple):
    """A process's wall time, peak memory and standard output."""

    seconds: float
    mebibytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def run(command: Command, exit_code: int = 0) -> Cost:
    """Run a command and measure it. Exit if it does not end with `exit_code`."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    done = subprocess.run(launcher, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    seconds, kibibytes, status = done.stderr.split()[-3:]
    if os.waitstatus_to_exitcode(int(status)) != exit_code:
        raise SystemExit(f"failed: {command}\n{done.stderr}")
    return Cost(float(seconds), int(kibibytes) / 1024, done.stdout)


def medians(*commands: Command, rounds: int = 9) -> list[Cost]:
    """Return each command's median cost. They take turns, so a busy moment hits all alike."""
    turns = [[run(command) for command in commands] for _ in range(rounds)]
    return [statistics.median_low(costs) for costs in zip(*turns, strict=True)]


def status_line_in(output: bytes, size: tuple[int, int] = (80, 24)) -> str:
    emulator = Emulator(size)
    emulator.write(output.decode(errors="replace"))
    return emulator.screen().lines()[-1]


def report(what: str, figures: str, met: bool | None = None) -> None:
    """Print one measurement, and whether it met its target if it has one."""
    verdict = {None: "", True: "  [met]", False: "  [MISSED]"}[met]
    print(f"{what}: {figures}{verdict}", flush=True)


class OnTerminal:
    """A process on a pseudo-terminal that never answers. Its figures come from Linux's /proc."""

    def __init__(self, pid: int, master: int) -> None:
        self._master = master
        self._proc = Path("/proc", str(pid))

    def send(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def read_for(self, seconds: float) -> bytes:
        data = bytearray()
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if select.select([self._master], [], [], left)[0]:
                data += os.read(self._master, 65536)
        return bytes(data)

    def read_some(self, most: int, timeout: float) -> bytes:
        is_ready = select.select([self._master], [], [], timeout)[0]
        return os.read(self._master, most) if is_ready else b""

    def read_until(self, marker: bytes) -> bytes:
        data = b""
        while marker not in data:
            data += os.read(self._master, 65536)
        return data

    def cpu_seconds(self) -> float:
        fields = (self._proc / "stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def mebibytes_on_disk(self) -> float:
        files = (path for path in (self._proc / "fd").iterdir() if path.is_file())
        return sum(path.stat().st_size for path in files) / 2**20

    def mebibytes(self) -> float:
        pages = int((self._proc / "statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@contextmanager
def on_terminal(
    command: Command, size: tuple[int, int] = (80, 24), no_color: bool = False
) -> Iterator[OnTerminal]:
    """Run a command on a pseudo-terminal of `size` columns and rows, and kill it afterwards."""
    master, slave = os.openpty()
    pixels = size[0] * CHAR_SIZE[0], size[1] * CHAR_SIZE[1]
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], *pixels))
    with subprocess.Popen(
        command,
        stdin=slave,
        stdout=slave,
        stderr=slave,
        env={**os.environ, "TERM": "xterm-256color", "NO_COLOR": "1" if no_color else ""},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
    ) as process:
        os.close(slave)
        try:
            yield OnTerminal(process.pid, master)
        finally:
            process.kill()
            os.close(master)

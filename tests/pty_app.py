"""A program in a real pseudo-terminal, with an emulator as the screen. It answers no query."""

import codecs
import os
import re
import select
import subprocess
import sys
import termios
import time

from termgrid.vt.emulator import Emulator
from tests.fork_server import ForkedTermgrid, take_the_terminal

TERMGRID = (sys.executable, "-m", "termgrid")
TIMEOUT = float(os.environ.get("TEST_TIMEOUT", 60))  # seconds; only a failure waits so long
ALTERNATE_SCREEN, MOUSE, PASTE, CURSOR = 1049, 1000, 2004, 25
_LOCALE = ("LC_ALL", "PYTHONIOENCODING")


def lines_of(emulator):
    lines = emulator.screen().lines()
    return lines + [""] * (emulator.size[1] - len(lines))


class PtyApp:
    def __init__(self, command, size=(80, 24), env=(), stdin=None, controlling=True):
        self.master, self.slave = os.openpty()
        self.emulator = Emulator((size[0] or 80, size[1] or 24))
        self.output = b""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        termios.tcsetwinsize(self.master, size[::-1])
        self.found_modes = termios.tcgetattr(self.master)
        settings = {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", "NO_COLOR": ""}
        settings |= {"LC_ALL": "C.UTF-8", "COLORTERM": "", "TERMGRID_GLYPHS": ""}
        variables = {**os.environ, **settings, **dict(env)}
        stdin = self.slave if stdin is None else stdin
        is_read_at_start = any(variables.get(name) != settings.get(name) for name in _LOCALE)
        if tuple(command[:3]) == TERMGRID and not is_read_at_start:
            descriptors = [
                stdin if isinstance(stdin, int) else stdin.fileno(),
                self.slave,
                self.slave,
            ]
            self.process = ForkedTermgrid(command[3:], descriptors, variables, controlling)
        else:
            self.process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=self.slave,
                stderr=self.slave,
                env=variables,
                start_new_session=True,
                preexec_fn=lambda: take_the_terminal(controlling),
            )

    @property
    def lines(self):
        return lines_of(self.emulator)

    @property
    def text(self):
        return "\n".join(self.lines)

    def has_mode(self, number):
        return self.emulator.has_mode(number)

    def is_restored(self):
        return (
            termios.tcgetattr(self.master) == self.found_modes
            and not any(map(self.has_mode, (ALTERNATE_SCREEN, MOUSE, 1002, 1003, 1006, PASTE)))
            and self.has_mode(CURSOR)
            and self._has_plain_pen()
        )

    def _has_plain_pen(self):
        replies = []
        self.emulator.on_reply(replies.append)
        self.emulator.write("\x1bP$qm\x1b\\")
        return replies == [b"\x1bP1$r0m\x1b\\"]

    def send(self, keys):
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)
        return self

    def resize(self, width, height):
        self.emulator.resize((width, height))
        termios.tcsetwinsize(self.master, (height, width))

    def read(self, seconds):
        """Read output, waiting up to `seconds`, and return whether any arrived."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        data = os.read(self.master, 65536)
        self.output += data
        self.emulator.write(self._decoder.decode(data))
        return True

    def until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen is:\n{self.text}"
            self.read(0.02)

    def see(self, pattern):
        self.until(lambda: re.search(pattern, self.text))
        return self

    def goes_quiet(self):
        """Wait for 0.3 s without output. Time out if the program keeps repainting."""
        self.until(lambda: not self.read(0.3))
        return True

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)

"""What playing in pixels costs: `python -m benchmarks.pixels GUN`, with a large pattern's file."""

import math
import sys
import time

from benchmarks.measure import TERMGRID, Command, OnTerminal, on_terminal, report

SOUP = [*TERMGRID, "life", "--random", "0.35", "--seed", "1", "--field", "1024x1024"]
IDENTITY_QUERY = b"\x1b[c"
REPLIES = {"kitty": "\x1b_Gi=1;OK\x1b\\\x1b[?62;c", "sixel": "\x1b[?63;4c"}
SLOW_LINK = 125_000  # bytes a second


class Terminal:
    """Reads a program's output at `rate` bytes a second, and answers its queries at once."""

    def __init__(self, app: OnTerminal, protocol: str, rate: float = math.inf) -> None:
        self._app = app
        self._reply = REPLIES[protocol]
        self._rate = rate
        self._tail = b""

    def read(self, seconds: float, until: bytes | None = None) -> bytes:
        output = bytearray()
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and not (until and until in output):
            data = self._app.read_some(int(min(self._rate / 200, 2**16)), left)
            output += data
            if self._rate < math.inf:
                time.sleep(len(data) / self._rate)
            if IDENTITY_QUERY in self._tail + data:
                self._app.send(self._reply)
            self._tail = (self._tail + data)[1 - len(IDENTITY_QUERY) :]
        return bytes(output)


def images_in(output: bytes, protocol: str) -> int:
    """Count whole images. Sixel strips are counted by those at the place of the topmost."""
    if protocol == "kitty":
        return output.count(b"a=T")
    moves = [part.rpartition(b"\x1b[")[2] for part in output.split(b"H\x1bP")[:-1]]
    return moves.count(min(moves, key=lambda move: int(move.partition(b";")[0])))


def playing(name: str, command: Command, size: tuple[int, int], protocol: str) -> None:
    seconds = 6
    with on_terminal([*command, "--fps", "60"], size) as app:
        terminal = Terminal(app, protocol)
        terminal.read(3)
        before = app.cpu_seconds()
        output = terminal.read(seconds)
        share = (app.cpu_seconds() - before) / seconds
        app.send(" ")
        terminal.read(1)
        paused = len(terminal.read(1))
    images = images_in(output, protocol)
    figures = f"{images / seconds:.0f} fps, {share:.0%} of a core, {len(output) // images:,} bytes"
    report(f"{name}, {protocol}", f"{figures} a frame; paused, {paused} bytes")


def key_on_a_slow_link(protocol: str) -> None:
    waits = []
    with on_terminal(SOUP, (150, 50)) as app:
        terminal = Terminal(app, protocol, SLOW_LINK)
        terminal.read(4)
        for _ in range(10):
            app.send("g")
            start = time.monotonic()
            terminal.read(10, until=b"gen:")
            waits.append(time.monotonic() - start)
            app.send("\x1b")
            terminal.read(0.4)
    report(
        f"a key at 1 Mbit/s, {protocol}", f"{max(waits) * 1000:.0f} ms at worst", max(waits) < 0.1
    )


def main() -> None:
    for protocol in REPLIES:
        playing("1024x1024 soup in 1200x800", SOUP, (150, 50), protocol)
        playing("the gun in 640x496", [*TERMGRID, "life", sys.argv[1]], (80, 31), protocol)
        key_on_a_slow_link(protocol)


if __name__ == "__main__":
    main()

"""Decoding what termgrid sends, with libsixel and Pillow, and a terminal that answers queries."""

import base64
import fcntl
import io
import re
import struct
import subprocess
import termios

import numpy as np
from PIL import Image

from termgrid.graphics.image import PAPER
from tests.pty_app import TERMGRID, PtyApp

CHAR_SIZE = 8, 16
QUERY = b"\x1b[c"
REPLIES = {
    "sixel": b"\x1b[6;16;8t\x1b[?1;0;16S\x1b[?2;0;400;400S\x1b[?63;4c",
    "kitty": b"\x1b_Gi=1;OK\x1b\\\x1b[?62;c",
    "text": b"\x1b[?62;22c",
}
_GRAPHICS = re.compile(rb"(?s)\x1b\[(\d+);(\d+)H|(\x1bP.*?\x1b\\)|\x1b_G(.*?);(.*?)\x1b\\|\x1b\[2J")


def rgb_of_png(data, mode="RGB"):
    return np.asarray(Image.open(io.BytesIO(data)).convert(mode)).astype(int)


def rgb_of_sixel(data):
    return rgb_of_png(subprocess.run("sixel2png", input=data, capture_output=True).stdout)


def images_shown(output):
    """Return the images that are on the screen, by their row and column, still encoded."""
    shown, places, cursor, keys, payload = {}, {}, None, {}, b""
    for match in _GRAPHICS.finditer(output):
        row, column, sixel, command, chunk = match.groups()
        if row:
            cursor = int(row) - 1, int(column) - 1
        elif sixel:
            shown.pop(cursor, None)
            shown[cursor] = sixel
        elif command is None:
            shown = {place: data for place, data in shown.items() if data.startswith(b"\x89PNG")}
        else:
            keys |= dict(pair.split(b"=") for pair in command.split(b","))
            payload += chunk
            if keys.get(b"m") == b"1":
                continue
            if keys.get(b"a") == b"T":
                places = {number: place for number, place in places.items() if place != cursor}
                shown[cursor], places[keys[b"i"]] = base64.b64decode(payload), cursor
            elif keys.get(b"a") == b"d":
                shown.pop(places.pop(keys[b"i"], None), None)
            keys, payload = {}, b""
    return shown


def live_pixels(output, size):
    """Return a mask of the window's pixels that images colour brightly."""
    window = np.zeros((size[1] * CHAR_SIZE[1], size[0] * CHAR_SIZE[0]), bool)
    for (row, column), data in images_shown(output).items():
        rgb = rgb_of_sixel(data) if data.startswith(b"\x1bP") else rgb_of_png(data)
        top, left = row * CHAR_SIZE[1], column * CHAR_SIZE[0]
        window[top : top + len(rgb), left : left + rgb.shape[1]] = (rgb - PAPER).max(axis=2) > 100
    return window


class GraphicsApp(PtyApp):
    """Answers each identity query as a terminal of the given kind, while `answers` is set."""

    def __init__(self, kind, *arguments, size=(80, 24), env=(), answers=True):
        super().__init__([*TERMGRID, *map(str, arguments)], size, {"TERM_PROGRAM": "", **dict(env)})
        if kind == "kitty":
            pixels = size[0] * CHAR_SIZE[0], size[1] * CHAR_SIZE[1]
            fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", *size[::-1], *pixels))
        self.answers = answers
        self._reply = REPLIES[kind]
        self._answered = 0

    def read(self, seconds):
        has_read = super().read(seconds)
        if self.answers and self.output.count(QUERY) > self._answered:
            self._answered = self.output.count(QUERY)
            self.send(self._reply)
            return True
        return has_read

    def see_image(self):
        self.until(lambda: images_shown(self.output))
        self.goes_quiet()
        return self

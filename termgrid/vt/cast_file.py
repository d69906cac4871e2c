"""Writing asciicast v2: a line of JSON for the header, and then one for each event."""

import json
from typing import BinaryIO

from termgrid.graphics.viewport import Size
from termgrid.vt import TERM


class CastFile:
    """Writes the header at once, and then output and resize events as they are added."""

    def __init__(self, file: BinaryIO, size: Size, term: str = TERM) -> None:
        self._file = file
        self._size = size
        columns, rows = size
        self._write({"version": 2, "width": columns, "height": rows, "env": {"TERM": term}})

    def add_output(self, seconds: float, text: str) -> None:
        self._write([round(seconds, 6), "o", text])

    def set_size(self, seconds: float, size: Size) -> None:
        if size != self._size:
            self._size = size
            columns, rows = size
            self._write([round(seconds, 6), "r", f"{columns}x{rows}"])

    def _write(self, value: object) -> None:
        self._file.write(json.dumps(value).encode() + b"\n")

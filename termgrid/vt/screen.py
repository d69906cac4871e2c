"""A grid of styled characters, as a terminal shows it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from termgrid.base import Cell, InputError
from termgrid.base.arrays import run_starts
from termgrid.graphics.canvas import SPACE, Chars, text_of
from termgrid.graphics.color import Codes
from termgrid.graphics.sgr import RESET, change_pen
from termgrid.graphics.style import SHOWS_ON_A_SPACE
from termgrid.graphics.viewport import Size

MAX_CELLS = 4000**2


@dataclass(eq=False, slots=True)
class Screen:
    """Holds characters and styles by row and column, with 0 where nothing was written.

    The arrays may leave out blank rows at the bottom and blank columns at the right.
    """

    chars: Chars
    styles: Codes
    size: Size = (0, 0)  # of the terminal, in columns and rows; (0, 0) for piped text
    cursor: Cell | None = None  # unless it is hidden
    focus: Cell = (0, 0)  # the cursor, or else the middle of what changed last
    seconds: float = 0  # when it was drawn

    def rows(self) -> list[str]:
        """Return the text of each row, up to the last column that was written."""
        return [text_of(row).rstrip("\0").replace("\0", " ") for row in self.chars]

    def lines(self) -> list[str]:
        """Return the text, without spaces at the end of a row or empty rows at the bottom."""
        text = "\n".join(row.rstrip(" ") for row in self.rows()).rstrip("\n")
        return text.split("\n") if text else []

    def styled_lines(self) -> list[str]:
        """Return the same text as `lines`, with escape sequences for its styles."""
        lines = []
        for chars, styles in zip(self.chars, self.styles, strict=True):
            shown = np.flatnonzero((chars > SPACE) | (styles & SHOWS_ON_A_SPACE > 0))
            width = shown[-1] + 1 if len(shown) else 0
            line = ""
            pen = 0
            for start, end in pairwise([*np.flatnonzero(run_starts(styles[:width])), width]):
                line += change_pen(pen, int(styles[start])) if styles[start] != pen else ""
                line += text_of(np.maximum(chars[start:end], SPACE))
                pen = int(styles[start])
            lines.append(line + RESET if pen else line)
        return "\n".join(lines).rstrip("\n").split("\n") if any(lines) else []

    def cropped_to(self, rows: slice) -> "Screen":
        """Return a screen of only `rows`, without trailing unwritten columns."""
        chars, styles = self.chars[rows], self.styles[rows]
        width = max(np.flatnonzero(chars.any(axis=0) | styles.any(axis=0)).tolist(), default=-1) + 1
        return Screen(chars[:, :width], styles[:, :width])

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle compactly, since compressing is most of the cost of keeping a screen.

        Characters take one byte each where they fit, and styles are run-length encoded.
        """
        is_narrow = np.maximum.reduce(self.chars, axis=None, initial=0) < 256
        chars = self.chars.astype(np.uint8 if is_narrow else np.uint32)
        styles = self.styles.ravel()
        (starts,) = (styles[1:] != styles[:-1]).nonzero()  # of each run but the first, less one
        runs = (
            styles[:1].tobytes() + styles[1:][starts].tobytes(),
            starts.astype(np.uint32).tobytes(),
        )
        other_fields = self.size, self.cursor, self.focus, self.seconds
        return _unpickled, (chars.tobytes(), chars.dtype.char, chars.shape, runs, other_fields)


def _unpickled(
    data: bytes,
    dtype: str,
    shape: tuple[int, int],
    runs: tuple[bytes, bytes],
    other_fields: tuple[Size, Cell | None, Cell, float],
) -> Screen:
    chars = np.frombuffer(data, dtype).astype(np.uint32)
    run_styles = np.frombuffer(runs[0], np.int64)
    ends = np.append(np.frombuffer(runs[1], np.uint32) + 1, chars.size)
    styles = run_styles.repeat(np.diff(ends, prepend=0)[: len(run_styles)])
    return Screen(chars.reshape(shape), styles.reshape(shape), *other_fields)


class FrameTooLarge(InputError):
    """Raised for one frame that exceeds the cell limit. Later frames may still be drawn."""


def check_size(height: int, width: int) -> None:
    """Raise `FrameTooLarge` for a frame of more than `MAX_CELLS` cells."""
    if height * width > MAX_CELLS:
        raise FrameTooLarge(f"a frame of {width}x{height} is over the limit of {MAX_CELLS:,} cells")

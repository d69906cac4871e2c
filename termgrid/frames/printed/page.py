"""The text of one printed frame, and how its caption is separated from its picture."""

from itertools import takewhile
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.base.escapes import without_escapes
from termgrid.frames.printed.layout import laid_out
from termgrid.frames.printed.line_kinds import LineKind, RowProfile, is_ruler
from termgrid.graphics.sgr import change_pen, style_after
from termgrid.vt.screen import Screen

MAX_FRAME_TEXT = 16 * 2**20
_LINES_COMPARED = 20  # at the top of a page, and at its bottom


class Page(NamedTuple):
    """The picture and caption of a printed frame.

    The picture is text, prefixed with the escape sequence for any style already active. If the
    program moved its cursor, it is a screen with no size.
    """

    content: str | Screen
    caption: str = ""

    @property
    def height(self) -> int:
        content = self.content
        return content.count("\n") + 1 if isinstance(content, str) else len(content.chars)

    def screen(self) -> Screen:
        return laid_out(self.content) if isinstance(self.content, str) else self.content


def check_frame_length(length: int) -> None:
    if length > MAX_FRAME_TEXT:
        raise InputError(f"no frame ends within {MAX_FRAME_TEXT >> 20} MiB; give --rows N")


def caption_of(lines: list[str]) -> str:
    """Join lines into one caption, without escape codes, blank lines and rulers."""
    words = (" ".join(without_escapes(line).split()) for line in lines)
    return ", ".join(line for line in words if line and not is_ruler(line))


def styled(style: int, text: str) -> str:
    """Return the text, preceded by the escape code that turns `style` on."""
    return change_pen(0, style) + text if style else text


def page_of(content: str | Screen, margin: int, style: int = 0) -> tuple[Page, int]:
    """Separate one frame's picture from the captions and empty lines above and below it.

    At most `margin` empty lines are removed above the picture. Return the page, and how many empty
    lines there were above the picture.
    """
    if isinstance(content, Screen):
        rows, caption, empty_above = _picture_in(content.rows(), margin)
        return Page(content.cropped_to(rows), caption), empty_above
    lines = content.split("\n")
    plain = without_escapes(content).replace("\r", "").split("\n")
    rows, caption, empty_above = _picture_in(plain, margin)
    style = style_after(style, "".join(lines[: rows.start]))
    return Page(styled(style, "\n".join(lines[rows])), caption), empty_above


def _picture_in(plain: list[str], margin: int) -> tuple[slice, str, int]:
    """Find which of a printed frame's lines are the picture, and which are its caption.

    Return the picture's slice, the caption, and the number of empty lines above the picture. At
    most `margin` of those empty lines are left out of the slice.
    """
    is_long = len(plain) > 2 * _LINES_COMPARED
    sample = plain[:_LINES_COMPARED] + plain[-_LINES_COMPARED:] if is_long else plain
    profile = RowProfile.of(sample)

    def is_outside(line: str) -> bool:
        return not line or profile.kind_of(line) is LineKind.CAPTION

    def caption_height(inward: list[str]) -> int:
        outside = list(takewhile(is_outside, inward))
        return len(outside) - _empty_lines_at(outside[::-1])

    top = caption_height(plain)
    bottom = len(plain) - caption_height(plain[::-1])
    if top >= bottom:
        top = 0
        bottom = len(plain)
    caption = caption_of(plain[:top] + plain[bottom:])
    empty_above = _empty_lines_at(plain[top:bottom])
    top += min(margin, empty_above)
    bottom -= _empty_lines_at(plain[top:bottom][::-1])
    return slice(top, bottom), caption, empty_above


def _empty_lines_at(lines: list[str]) -> int:
    """Count the empty lines at the start."""
    return len(list(takewhile(lambda line: not line, lines)))

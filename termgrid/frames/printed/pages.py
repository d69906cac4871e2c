"""Output as a person would have seen it, with no guess at where a plain frame ends."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from termgrid.base.text import without_escapes
from termgrid.frames.printed.bursts import Burst
from termgrid.frames.printed.layout import laid_out
from termgrid.frames.printed.lines import LineSplitter, check_frame_length
from termgrid.frames.printed.splitter import Printed, Splitter
from termgrid.frames.printed.styles import style_after
from termgrid.frames.printed.text_frame import FrameText, Screen, TextFrame

_MOST_LINES = 200  # laid out at once
_CLEARED = FrameText("")


class _WholeLines(LineSplitter):
    """Passes every line on as soon as it has ended."""

    _has_printed = False

    @property
    def is_settled(self) -> bool:
        return self._has_printed or bool(without_escapes(self.text).strip("\n"))

    def take(self, frames_to_be_sure: int) -> tuple[list[FrameText], list[FrameText]]:
        self._has_printed = self.is_settled
        *lines, self.text = self.text.split("\n")
        check_frame_length(len(self.text))
        parts = []
        for start in range(0, len(lines), _MOST_LINES):
            text = "\n".join(lines[start : start + _MOST_LINES])
            parts.append(FrameText(text, style=self.style))
            self.style = style_after(self.style, text)
        return parts, []


class _PageSplitter(Splitter):
    line_splitter = _WholeLines

    def _end_page(self) -> list[Printed]:
        ended = [*self._lines.finish(), _CLEARED]
        self._lines, self.tail = _WholeLines(None, None, self._lines.style), ""
        return [*ended]


def shown_lines(
    bursts: Iterable[Burst], reply: Callable[[str], None]
) -> Iterator[TextFrame | None]:
    """Yield the lines that were shown, some at a time, and None wherever a screen ends."""
    splitter = _PageSplitter()
    splitter.reply = reply
    for each in splitter.frames(bursts):
        if each is _CLEARED:
            yield None
        elif isinstance(each, FrameText) and isinstance(each.text, str):
            yield laid_out(each.text, each.style)
        elif isinstance(each, FrameText | Screen):
            yield from (None, cast(TextFrame, each[0]))

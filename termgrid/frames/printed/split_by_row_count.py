"""Cutting lines into frames of a known height, as for `--rows N`."""

from collections.abc import Iterator
from itertools import compress, cycle, product

from termgrid.base.escapes import without_escapes
from termgrid.frames.printed.line_kinds import LineKind, RowProfile
from termgrid.frames.printed.page import Page, caption_of, check_frame_length, styled
from termgrid.graphics.sgr import style_after

_MAX_BLANKS = 3  # above and below each frame


class RowCountCutter:
    """Cuts lines into frames of a given height, in which an empty line is a row like any other."""

    def __init__(self, rows: int, sample: list[str], style: int) -> None:
        lines = list(map(without_escapes, sample))
        self._profile = RowProfile.of(lines)
        kinds = map(self._profile.kind_of, lines)
        are_gaps = [kind is not LineKind.ROW for kind in kinds if kind is not LineKind.CAPTION]

        def fits(margins: tuple[int, ...]) -> bool:
            blanks_above, blanks_below = margins
            wanted = cycle([True] * blanks_above + [False] * rows + [True] * blanks_below)
            return all(compress(are_gaps, wanted))

        # Choose the largest margins of blank lines that are consistent with the sample.
        all_margins = sorted(product(range(_MAX_BLANKS + 1), repeat=2), key=sum, reverse=True)
        above, below = next(filter(fits, all_margins))
        self._picture = range(above, above + rows)
        self._total = above + rows + below
        self.style = style
        self._caption: list[str] = []
        self._lines: list[str] = []
        self._ended: list[Page] = []  # the last whole frame, held back in case a caption follows

    def cut(self, text: str) -> Iterator[Page]:
        """Consume complete lines, and yield each frame when the one after it is complete."""
        for line in text.split("\n")[:-1]:
            is_inside = len(self._lines) in self._picture[1:]
            if not is_inside and self._profile.kind_of(without_escapes(line)) is LineKind.CAPTION:
                self._caption.append(line)
                check_frame_length(len(self._caption) * len(line))
            else:
                self._lines.append(line)
            if len(self._lines) == self._total:
                yield from self._ended
                self._ended = self._begun()
                self.style = style_after(self.style, "".join(self._lines))
                self._lines = []
                self._caption = []

    def current(self, is_last: bool = False) -> list[Page]:
        """Return the frames not yet yielded. If `is_last`, leftover lines become a caption."""
        pages = self._ended + self._begun()
        if is_last and not self._begun() and (trailing := caption_of(self._caption + self._lines)):
            if not pages:
                return [Page(trailing)]
            last = pages[-1]
            return [last._replace(caption=caption_of([last.caption, trailing]))]
        return pages

    def _begun(self) -> list[Page]:
        """Return the frame that is being read, if any of its rows have arrived."""
        start = self._picture.start
        stop = self._picture.stop
        rows = self._lines[start:stop]
        if not any(rows) and len(rows) < len(self._picture):
            return []
        caption = caption_of(self._caption + self._lines[:start] + self._lines[stop:])
        return [Page(styled(self.style, "\n".join(rows)), caption)]

"""Splitting piped text into frames: at each screen clear, or with `lines.py` if there are none.

Once the text moves the cursor between lines in any other way, only an emulator can follow it.
Piped text has no terminal size, so the emulator then uses the maximum size.
"""

import math
from collections.abc import Iterable, Iterator

from termgrid.base import InputError
from termgrid.base.escapes import without_escapes
from termgrid.base.option_types import MAX_TERMINAL_SIDE
from termgrid.frames.printed.clears import ClearFinder
from termgrid.frames.printed.layout import laid_out
from termgrid.frames.printed.line_kinds import is_phrase
from termgrid.frames.printed.lines import LineSplitter
from termgrid.frames.printed.page import Page, caption_of, check_frame_length, page_of, styled
from termgrid.graphics.sgr import style_after
from termgrid.vt.bursts import Burst
from termgrid.vt.cutter import ScreenCutter
from termgrid.vt.emulator import Emulator
from termgrid.vt.screen import Screen

_MIN_SAMPLE_FRAMES = 5
_FRAMES_IN_A_LONG_PAGE = 3  # with fewer, it is one tall frame
_NO_MARGIN_YET = 2**31
_MAX_LINES_REDRAWN = MAX_TERMINAL_SIDE // 2
_CLEAR = "\x1b[H\x1b[2J"
_THE_END = Burst("", math.inf)


class Splitter:
    """Splits piped text into frames (`Page`s). `rows` is the frame height, if known.

    With `only_at_clears`, all that lies between two clears or redraws is one page, uncaptioned.
    """

    def __init__(self, rows: int | None = None, only_at_clears: bool = False) -> None:
        self._rows = rows
        self._only_at_clears = only_at_clears
        self._clears = ClearFinder(keeps_moves=rows is None)
        self._lines = LineSplitter(rows, style=0)
        self._cutter: ScreenCutter | None = None
        self._drafts: list[Page] = []
        self._page_height = 0  # of the last page between clears
        self._margin = _NO_MARGIN_YET  # the fewest empty lines above any page's picture
        self._preamble = ""  # words printed just before a clear; they join the first caption
        self._has_paused = False

    @property
    def warning(self) -> str:
        """Return a warning if the split may be wrong, or else an empty string."""
        warning = self._lines.warning
        return warning and f"{warning}; --rows N says where a frame ends"

    @property
    def has_only_blank_lines(self) -> bool:
        """Return whether no screen clear, redraw or heading has separated frames so far.

        If so, only blank lines can have separated them.
        """
        return not (self._page_height or self._cutter or self._lines.has_headings)

    def pages(self, bursts: Iterable[Burst]) -> Iterator[Page]:
        """Yield each completed page, skipping provisional ones."""
        for burst in bursts:
            ended, _drafts = self.take(burst)
            yield from ended
        yield from self.finish()

    def take(self, burst: Burst) -> tuple[list[Page], list[Page]]:
        """Consume a burst. Return the pages it completes, and any provisional ones after them."""
        ended = self._take_screens(self._cutter, burst) if self._cutter else self._take_text(burst)
        pages = self._with_preamble(ended + self._drafts)
        if ended:
            self._preamble = ""
        return pages[: len(ended)], pages[len(ended) :]

    def finish(self) -> list[Page]:
        """Return the remaining pages at the end of input."""
        pages = [] if self._cutter else self._add_text(_THE_END)
        if self._cutter:
            pages += self._take_screens(self._cutter, _THE_END)
        else:
            pages += self._end_page() if self._is_one_page() else self._lines.finish()
        if self._preamble and not pages:
            return [Page(self._preamble)]
        return self._with_preamble(pages)

    def _take_text(self, burst: Burst) -> list[Page]:
        ended = self._add_text(burst)
        self._has_paused |= burst.ends_in_pause
        if self._cutter:
            return ended
        if self._is_one_page():
            has_drafts = burst.ends_in_pause and not self._only_at_clears
            is_whole = has_drafts and self._lines.text.count("\n") >= self._page_height
            self._drafts = self._whole_page() if is_whole else []
            return ended
        more, self._drafts = self._lines.take(_MIN_SAMPLE_FRAMES, burst.ends_in_pause)
        return ended + more

    def _add_text(self, burst: Burst) -> list[Page]:
        """Buffer a burst's text, and return the pages completed by its clears or redraws."""
        (*cleared, last), moving = self._clears.read(burst.text, is_last=burst is _THE_END)
        ended: list[Page] = []
        for text in cleared:
            self._lines.text += text
            ended += self._end_page()
        self._lines.text += last
        return ended + self._start_emulating(burst._replace(text=moving)) if moving else ended

    def _start_emulating(self, burst: Burst) -> list[Page]:
        """Switch to an emulator, replaying the current page. Frames already split off are kept."""
        lines = self._lines
        self._lines = LineSplitter(self._rows, style=0)
        try:
            emulator = Emulator((MAX_TERMINAL_SIDE, MAX_TERMINAL_SIDE))
        except InputError as error:
            raise InputError(f"moves the cursor, so it {error.cause}; or give --rows N") from None
        ended = []
        if lines.is_settled or lines.text.count("\n") > _MAX_LINES_REDRAWN:
            ended = (
                [self._page(lines.text, lines.style)] if self._only_at_clears else lines.finish()
            )
            emulator.write("\r\n".join(self._clears.recent.split("\n")[-_MAX_LINES_REDRAWN:]))
        else:
            burst = burst._replace(text=_CLEAR + styled(lines.style, lines.text) + burst.text)
        self._drafts = [] if ended else self._drafts
        self._cutter = ScreenCutter(emulator)
        return ended + self._take_screens(self._cutter, burst)

    def _take_screens(self, cutter: ScreenCutter, burst: Burst) -> list[Page]:
        text = burst.text.replace("\n", "\r\n").replace("\f", _CLEAR)
        screens = cutter.cut(burst._replace(text=text, size=None))
        pages = [self._page(Screen(s.chars, s.styles)) for s in screens if s.chars.size]
        self._drafts = [] if pages else self._drafts
        return pages

    def _page(self, content: str | Screen, style: int = 0) -> Page:
        if self._only_at_clears:
            is_text = isinstance(content, str)
            return Page(styled(style, str(content).removesuffix("\n")) if is_text else content)
        page, margin = page_of(content, self._margin, style)
        self._margin = min(self._margin, margin)
        return page

    def _with_preamble(self, pages: list[Page]) -> list[Page]:
        """Return the pages, adding any words printed before a clear to the first page's caption."""
        if not (pages and self._preamble):
            return pages
        caption = caption_of([*self._preamble.split("\n"), pages[0].caption])
        return [pages[0]._replace(caption=caption), *pages[1:]]

    def _is_one_page(self) -> bool:
        """Return whether to take all the text since the last clear as a single frame.

        That needs an earlier page of comparable height, and no decision yet to split by lines. Text
        that is too long for a frame raises an error.
        """
        text = self._lines.text
        if self._only_at_clears or not self._page_height:
            return self._only_at_clears
        check_frame_length(len(text))
        return not self._lines.is_settled and text.count("\n") <= 2 * self._page_height + 1

    def _whole_page(self) -> list[Page]:
        """Return the text since the last clear as one page, or nothing if it is empty.

        A blank page counts if it was drawn with spaces, but not if it has only line ends.
        """
        text = self._lines.text
        plain = without_escapes(text)
        if plain.strip() or (" " in plain and ("\n" in plain or laid_out(text).styles.any())):
            return [self._page(text, self._lines.style)]
        return []

    def _end_page(self) -> list[Page]:
        """Return the frames in the text buffered before a screen clear, and reset the buffer."""
        lines = self._lines
        is_overlong = self._page_height and not lines.is_settled and not self._is_one_page()
        pages: list[Page] = []
        if is_overlong:
            pages, _drafts = lines.take(_FRAMES_IN_A_LONG_PAGE, is_paused=True)
        if lines.is_settled:
            pages += lines.finish()
        elif not self._page_height and not self._has_paused and _is_words(lines.text):
            self._preamble += without_escapes(lines.text)
        elif pages := self._whole_page():
            self._page_height = max(lines.text.count("\n"), 1)
        style = lines.style if lines.is_settled else style_after(lines.style, lines.text)
        self._lines = LineSplitter(self._rows, style)
        return pages


def _is_words(text: str) -> bool:
    lines = [line for line in without_escapes(text).split("\n") if line.strip()]
    return bool(lines) and all(map(is_phrase, lines))

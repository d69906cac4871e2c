"""From bursts of output to frames, by the cheapest way that gives the right ones.

only lines of text     -> `LineSplitter`
lines between clears   -> a frame for each page, with no emulator
any other cursor code  -> `ScreenSplitter`, from there on
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from termgrid.base.text import without_escapes
from termgrid.frames.printed.bursts import Burst
from termgrid.frames.printed.cursor_codes import CURSOR_CODE, HOME, NEXT_LINE, UNFINISHED
from termgrid.frames.printed.layout import empty_lines_at, picture_rows
from termgrid.frames.printed.likeness import is_phrase
from termgrid.frames.printed.lines import LineSplitter, check_frame_length
from termgrid.frames.printed.styles import style_after
from termgrid.frames.printed.text_frame import FrameText, Screen

if TYPE_CHECKING:
    from termgrid.frames.printed.screens import ScreenSplitter

_LONGEST_CODE = 4096
_FRAMES_TO_BE_SURE, _PAGES_SAMPLED = 5, 100
_FRAMES_IN_A_LONG_PAGE = 3  # with fewer, it is one tall frame
_ROWS_KEPT_OF_A_PIPE = 1000  # of the plain text before its first cursor code
_TAIL = 2**18  # characters, which are more than fill any terminal

Printed = FrameText | Screen


class Drafts(NamedTuple):
    """Says what the next frames seem to be so far. Whatever comes after takes their place."""

    frames: Sequence[object]


class Splitter:
    """Splits any output. `rows` and `likely_rows` are as for `LineSplitter`."""

    line_splitter = LineSplitter

    def __init__(self, rows: int | None = None, likely_rows: int | None = None) -> None:
        self.reply: Callable[[str], None] = lambda text: None  # to the program's questions
        self.on_burst: Callable[[Burst], None] = lambda burst: None  # once it has been taken in
        self.screens: ScreenSplitter | None = None
        self.tail = ""  # the end of the output, since its last clear
        self._rows, self._likely_rows = rows, likely_rows
        self._lines = self.line_splitter(rows, likely_rows, style=0)
        self._page_height = 0  # of the last page that was a frame
        self._margin = 2**31  # the fewest empty lines that a page has had above its picture
        self._held = self._last_page = ""
        self._has_paused = self._is_terminal = False

    @property
    def doubt(self) -> str:
        """Say why the split may be wrong, if it may be."""
        doubt = "" if self.screens else self._lines.doubt
        return doubt and f"{doubt}; --rows N says where a frame ends"

    @property
    def has_only_blank_lines(self) -> bool:
        """Say whether nothing else has set one frame off from the next."""
        return not (self.screens or self._page_height or self._lines.has_headings)

    def frames(self, bursts: Iterable[Burst]) -> Iterator[Printed | Drafts]:
        """Yield each frame when it has ended, and drafts whenever the output may have stopped."""
        for burst in bursts:
            frames, drafts = self.take(burst)
            yield from frames
            yield Drafts(drafts)
        yield from self.finish()

    def take(self, burst: Burst) -> tuple[list[Printed], list[Printed]]:
        """Return the frames that a burst has ended, and drafts of any that follow."""
        text = self._held + burst.text
        reach = _LONGEST_CODE if "\x1b" in text else len("\f\r")
        unfinished = UNFINISHED.search(text, max(len(text) - reach, 0))
        self._held = unfinished[0] if unfinished else ""
        is_mid_code = "\x1b" in self._held and not re.fullmatch(HOME, self._held)
        text, is_paused = text.removesuffix(self._held), burst.ends_in_pause and not is_mid_code
        burst = burst._replace(text=text, ends_in_pause=is_paused)
        self._is_terminal = burst.size is not None
        frames, drafts = self._take_screens(burst) if self.screens else self._take_plain(burst)
        self._has_paused |= is_paused
        self.on_burst(burst)
        return self._with_margins(frames), self._with_margins(drafts, are_drafts=True)

    def finish(self) -> list[Printed]:
        """Return the remaining frames, as nothing more will come."""
        if self.screens:
            return self._with_margins([*self.screens.finish()])
        return self._with_margins(
            self._end_page() if self._is_one_page() else [*self._lines.finish()]
        )

    def _take_screens(self, burst: Burst) -> tuple[list[Printed], list[Printed]]:
        assert self.screens
        self.tail = (self.tail + burst.text)[-_TAIL:]
        frames: list[Printed] = [*self.screens.take(burst)]
        return frames, [self.screens.draft] if self.screens.draft else []

    def _take_plain(self, burst: Burst) -> tuple[list[Printed], list[Printed]]:
        text, start, frames = burst.text, 0, list[Printed]()
        if "\f" in text:
            text = re.sub("\f(?:\r?\n)?", "\x1bc", text)
        has_codes = "\x1b" in text  # far quicker to find out than a search for any of them
        if self._rows and has_codes:  # `rows` settles every doubt, so the codes add nothing
            text = CURSOR_CODE.sub("", text)
        for code in CURSOR_CODE.finditer(text) if has_codes else ():
            self._add(text[start : code.start()])
            if not (code["clear"] or (code["home"] and self._is_page_empty())):
                frames += self._start_emulator(burst.size)
                screens, drafts = self._take_screens(burst._replace(text=text[code.start() :]))
                return frames + screens, drafts
            frames += self._end_page()
            start = code.end()
        self._add(text[start:])
        if self._is_one_page():
            is_whole = burst.ends_in_pause and self._lines.text.count("\n") >= self._page_height
            return frames, self._page() if is_whole else []
        ended, begun = self._lines.take(_FRAMES_TO_BE_SURE)
        return [*frames, *ended], [*begun]

    def _add(self, text: str) -> None:
        self.tail = (self.tail + text[-_TAIL:])[-_TAIL:]
        if "\r" in text:  # CR CR LF is what a terminal makes of CR LF
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
        self._lines.text += NEXT_LINE.sub("\n", text) if "\x1b" in text else text

    def _is_page_empty(self) -> bool:
        return not self._lines.is_settled and not without_escapes(self._lines.text).strip("\n")

    def _is_one_page(self) -> bool:
        """Say whether the text since the last clear is a frame, as the page before it was."""
        text = self._lines.text
        if not self._page_height:
            return False
        check_frame_length(len(text))
        return not self._lines.is_settled and text.count("\n") <= 2 * self._page_height + 1

    def _page(self) -> list[Printed]:
        """A page of nothing but spaces is a frame; a line end between two codes is not."""
        text = self._lines.text
        plain = without_escapes(text[:_LONGEST_CODE])
        has_background = "\x1b[4" in text  # as codes 40 to 48 begin
        is_filled = plain.strip() or (" " in plain and ("\n" in plain or has_background))
        return [FrameText(text, 0, style=self._lines.style)] if is_filled else []

    def _end_page(self) -> list[Printed]:
        lines, frames = self._lines, self._page()
        style = style_after(lines.style, self.tail if lines.is_settled else lines.text)
        is_overlong = self._page_height and not lines.is_settled and not self._is_one_page()
        if lines.is_settled or (is_overlong and lines.take(_FRAMES_IN_A_LONG_PAGE)[0]):
            frames = [*lines.finish()]
        elif frames and not self._page_height and self._is_unseen_greeting():
            frames = []
        elif frames:
            self._page_height, self._last_page = max(lines.text.count("\n"), 1), self.tail
        self._lines, self.tail = LineSplitter(self._rows, self._likely_rows, style), ""
        return frames

    def _is_unseen_greeting(self) -> bool:
        lines = without_escapes(self._lines.text[:_LONGEST_CODE]).split("\n")
        words = [line for line in lines if line.strip()]
        return bool(words) and not self._has_paused and all(map(is_phrase, words))

    def _start_emulator(self, size: tuple[int, int] | None) -> list[Printed]:
        """Give it what is on the screen so far, and return any frames that were printed before."""
        from termgrid.frames.printed.screens import ScreenSplitter  # plain output does without it

        lines = self._lines
        self.screens = ScreenSplitter(size, lines.style, self.reply)
        self.screens.emulator.feed(
            self.visible_text(size[1] if size else _ROWS_KEPT_OF_A_PIPE, True)
        )
        is_no_frame = lines.is_settled or (not size and self._is_unseen_greeting())
        self.screens.emulator.has_drawn &= not is_no_frame
        return [*lines.finish()] if lines.is_settled else []

    def visible_text(self, rows: int, is_paused: bool) -> str:
        """Return the plain text that a screen of that many rows shows, or else the last page."""
        text = self.tail if is_paused or not self._is_one_page() else self._last_page
        return "\n".join(text.rsplit("\n", rows)[-rows:])

    def _with_margins(self, frames: list[Printed], are_drafts: bool = False) -> list[Printed]:
        """Give pages their margin. On a pipe, a screen is a picture with captions, as they are."""
        if not self._is_terminal:
            frames = [FrameText(f.frame, 0) if isinstance(f, Screen) else f for f in frames]
        pages = {n: f for n, f in enumerate(frames) if isinstance(f, FrameText) and f.margin == 0}
        sample = list(pages.values())[: _PAGES_SAMPLED if self._margin else 0]
        margin = min([self._margin, *map(_empty_lines_above, sample)])
        self._margin = self._margin if are_drafts else margin
        return [pages[n]._replace(margin=margin) if n in pages else f for n, f in enumerate(frames)]


def _empty_lines_above(page: FrameText) -> int:
    text = page.text
    lines = (
        without_escapes(text[:_LONGEST_CODE]).split("\n") if isinstance(text, str) else text.rows()
    )
    return empty_lines_at(lines[picture_rows(lines)[0] :])

"""Splitting text with no screen clears: choosing a cutter, and warning of a suspect result."""

from termgrid.base import InputError
from termgrid.base.escapes import without_escapes
from termgrid.frames.printed.page import MAX_FRAME_TEXT, Page
from termgrid.frames.printed.split_by_appearance import AppearanceCutter
from termgrid.frames.printed.split_by_period import likely_periods
from termgrid.frames.printed.split_by_row_count import RowCountCutter

_SAMPLE_LINES = 3000
_MAX_SAMPLE_LENGTH = 2**20  # characters
_TALLEST_LIKELY = 100  # rows; more with no break, and more than twice the width, may be many frames
_ROWS_IN_A_DRAFT = 1000


class LineSplitter:
    """Splits plain lines into frames, choosing a cutter from the first few frames.

    `rows` is the frames' height, if that is known.
    """

    def __init__(self, rows: int | None, style: int) -> None:
        self.text = ""  # all input until a cutter is chosen, then only the incomplete last line
        self.warning = ""
        self.has_headings = False
        self._first_style = style
        self._rows = rows
        self._settled: AppearanceCutter | RowCountCutter | None = None
        self._last_height = 0

    @property
    def is_settled(self) -> bool:
        return self._settled is not None

    @property
    def style(self) -> int:
        """Return the style at the start of `text`."""
        return self._settled.style if self._settled else self._first_style

    def take(self, min_frames: int, is_paused: bool) -> tuple[list[Page], list[Page]]:
        """Return the frames completed since the last call, and any provisional ones after them."""
        is_long = len(self.text) > _MAX_SAMPLE_LENGTH or self.text.count("\n") > _SAMPLE_LINES
        if not (self._settled or is_paused or is_long):
            return [], []
        whole, newline, unfinished = self.text.rpartition("\n")
        cutter = self._settled or self._learn(whole, is_cut=is_long)
        pages = list(cutter.cut(whole + newline))
        if not (self._settled or len(pages) >= min_frames or is_long):
            return [], self._without_half_a_frame(pages + cutter.current())
        if len(unfinished) > MAX_FRAME_TEXT:
            raise InputError(f"no line ends within {MAX_FRAME_TEXT >> 20} MiB")
        self._settled = cutter
        self.text = unfinished
        if pages:
            self._last_height = pages[-1].height
        return pages, self._without_half_a_frame(list(map(_shortened, cutter.current())))

    def finish(self) -> list[Page]:
        """Return the remaining frames at the end of input."""
        if not self.text.endswith("\n") and without_escapes(self.text):
            self.text += "\n"
        pages, _ = self.take(min_frames=0, is_paused=True)
        return pages + (self._settled.current(is_last=True) if self._settled else [])

    def _without_half_a_frame(self, drafts: list[Page]) -> list[Page]:
        """Return the provisional frames, without the last if it is shorter than the one before it.

        Such a frame is probably still being printed.
        """
        heights = [self._last_height, *(draft.height for draft in drafts)]
        return drafts[:-1] if drafts and heights[-1] < heights[-2] else drafts

    def _learn(self, text: str, is_cut: bool) -> AppearanceCutter | RowCountCutter:
        """Return a frame splitter for `text`: by row count if known, or else by line appearance.

        Also set `warning` if a trial split looks wrong. `is_cut` means `text` may end mid-frame.
        """
        sample = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
        if self._rows:
            return RowCountCutter(self._rows, sample, self.style)
        trial = AppearanceCutter(sample, 0, not is_cut)
        ended = [page.height for page in trial.cut("\n".join([*sample, ""]))]
        self.has_headings = trial.has_headings
        last = max((page.height for page in trial.current()), default=0)
        self.warning = self._warning_for(trial, ended, last, sample)
        return AppearanceCutter(sample, self.style, not is_cut)

    def _warning_for(
        self, trial: AppearanceCutter, ended: list[int], last: int, sample: list[str]
    ) -> str:
        """Return why a trial split into frames looks wrong, or else an empty string.

        `ended` has the heights of the finished frames, and `last` is the unfinished one's height.
        """
        if not ended and last > max(_TALLEST_LIKELY, 2 * trial.profile.width):
            periods = likely_periods(list(map(without_escapes, sample)))
            guess = f", though lines {periods[0]} apart look alike" if periods else ""
            return f"nothing sets one frame off from the next{guess}"
        if not trial.has_headings and len(set(ended)) > 1:
            return "blank lines give frames of many heights"
        return ""


def _shortened(draft: Page) -> Page:
    lines = str(draft.content).split("\n", _ROWS_IN_A_DRAFT)[:_ROWS_IN_A_DRAFT]
    return draft._replace(content="\n".join(lines))

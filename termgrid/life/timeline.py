"""A world's history, with the user's edits, undo and redo."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from termgrid.base import Box, Work
from termgrid.base.work import MIN_ALIGNED_LEAP
from termgrid.life.analysis.escaping_ships import box_without_escaping_ships
from termgrid.life.engines.world import World
from termgrid.life.formats.pattern import About
from termgrid.life.run import Run

Change = Callable[[World], World]

MAX_PAST_FRAMES = 16  # generations, in which a glider flies four cells
_MAX_SAMPLES = 32
_MAX_SAMPLES_IF_LARGE = 8  # for a large pattern on the plane, where each costs a leap of its own
_MAX_SMALL_PATTERN_CELLS = 3_000
_MAX_SMALL_FIELD_CELLS = 1024**2
# Leaving out escaping ships is slow, so it is done only up to the second of these frames. If the
# boxes at the two agree, the rest of the pattern is assumed to be stationary from then on.
_EARLY_FRAMES = (2048, 4096)
_PHASE_TOLERANCE = 32  # cells by which the box of a gun may differ between its phases
_BYTES_FOR_EDITED_WORLDS = 128 * 2**20


@dataclass(frozen=True, eq=False)
class Edit:
    """Change to the world at one frame. It holds no world, so it takes little memory."""

    frame: int
    change: Change
    about: About
    earlier: "Edit | None" = None
    by_hand: bool = False
    fresh_start: int = 0  # the frame before which samples describe another world
    first_generation: int = 0  # the generation number of frame 0
    replaces: "Edit | None" = None  # the newest edit of the timeline that this edit replaced

    @property
    def generation(self) -> int:
        return self.first_generation + self.frame

    def history(self) -> Iterator["Edit"]:
        """Yield this edit and those before it, the latest first."""
        edit: Edit | None = self
        while edit:
            yield edit
            edit = edit.earlier

    def undoable(self) -> Iterator["Edit"]:
        """Yield this edit and all earlier ones, even in timelines that `start_over` replaced."""
        edit: Edit | None = self
        while edit:
            yield edit
            edit = edit.replaces or edit.earlier


class PopulationSample(NamedTuple):
    """Population and bounding box at one frame, for the sparkline and the overview."""

    population: int
    bounds: Box | None  # only on the plane, and excluding escaping ships


class Timeline:
    """Seekable history of a world, with edits that can be undone.

    `world` is the world at `frame`. The few previous worlds are kept too, for the afterglow.
    """

    def __init__(
        self, world: World, about: About, keeps_history: bool = True, first_generation: int = 0
    ) -> None:
        self.frame = 0
        self.world = world
        self._opening = Edit(0, lambda _: world, about, first_generation=first_generation)
        self.newest_edit = self._opening
        self._first_world = world
        self._looks_back = keeps_history  # only pictures need `past` and `samples`
        # Each entry has the frame that was shown before an edit, and the `newest_edit` to restore.
        self._to_undo: list[tuple[int, Edit]] = []
        self._to_redo: list[tuple[int, Edit]] = []
        self._samples: dict[int, PopulationSample] = {}
        self._recent: dict[int, World] = {}  # by frame
        # The world just after each recently used edit. Any other is rebuilt from the edit before.
        self._edited: OrderedDict[Edit, World] = OrderedDict()
        self._run = lru_cache(maxsize=3)(lambda edit: Run(self.world_of(edit)))

    @property
    def last_edit(self) -> Edit:
        """Return the latest edit at or before the current frame."""
        return self._edit_at(self.frame)

    @property
    def first_generation(self) -> int:
        return self.newest_edit.first_generation

    @property
    def generation(self) -> int:
        return self.first_generation + self.frame

    @property
    def period(self) -> int | None:
        """Return the world's period, or None until it has been seen to repeat by this frame."""
        edit = self.last_edit
        if self.past(1) == [self.world] and self.frame > edit.frame:
            return 1
        cycle = self._run(edit).cycle
        if cycle and self.frame - edit.frame >= cycle.start + cycle.period:
            return cycle.period
        return None

    def world_of(self, edit: Edit) -> World:
        """Return the world just after an edit that is still cached, as `last_edit` always is."""
        return self._first_world if edit is self._opening else self._edited[edit]

    def samples(self) -> list[PopulationSample]:
        """Return the population and bounding box at evenly spaced frames of the current pattern.

        They run from the last edit that began a new pattern to now. Like `past`, they do not depend
        on how the current frame was reached.
        """
        frames = self._sample_frames(self.frame)
        return [self._samples[frame] for frame in frames if frame in self._samples]

    def past(self, most: int = MAX_PAST_FRAMES) -> list[World]:
        """Return up to `most` of the worlds just before the current one, the latest first."""
        latest_first = self._past_frames(self.frame)[::-1]
        frames = latest_first[:most]
        return [self._recent[frame] for frame in takewhile(self._recent.__contains__, frames)]

    def seek(self, goal: int) -> Work[None]:
        """Seek to frame `goal`, yielding the fraction done.

        It yields only after making progress, with `frame` before the goal. It may be abandoned at
        any yield, and a new seek loses none of the work.
        """
        for _ in self._visit_frames_for(goal):
            yield self.frame / goal

    def edit(self, change: Change, by_hand: bool = True, anew: About | None = None) -> None:
        """Replace the current world by `change(world)`, discarding any later edits.

        `change` may be called again, and must give the same result for the same world. With `anew`,
        the result counts as another pattern, whose samples start afresh.
        """
        earlier = self.last_edit
        world = change(self.world)
        about = earlier.about.derived() if anew is None else anew
        start = earlier.fresh_start if anew is None else self.frame
        edit = Edit(self.frame, change, about, earlier, by_hand, start, self.first_generation)
        self._add(edit, world)

    def start_over(self, make_world: Callable[[], World], about: About) -> None:
        """Replace the whole timeline, until this is undone, by one that begins at generation 0."""
        edit = Edit(0, lambda _: make_world(), about, self._opening, replaces=self.newest_edit)
        self._add(edit, make_world())

    def undo(self) -> int | None:
        """Undo the last edit and return the frame to seek to, or None if there is no edit."""
        if not self._to_undo:
            return None
        frame, earlier = self._to_undo.pop()
        self._to_redo.append((frame, self.newest_edit))
        self._rewrite(self.newest_edit.frame, earlier)
        return frame

    def redo(self) -> int | None:
        """Redo the last undone edit and return its frame, or None if there is nothing to redo."""
        if not self._to_redo:
            return None
        frame, edit = self._to_redo.pop()
        self._to_undo.append((frame, self.newest_edit))
        self._rewrite(edit.frame, edit)
        return edit.frame

    def _add(self, edit: Edit, world: World) -> None:
        self._to_undo.append((self.frame, self.newest_edit))
        self._to_redo.clear()
        self._rewrite(edit.frame, edit)
        self._remember(edit, world)

    def _visit_frames_for(self, goal: int) -> Iterator[None]:
        """Go to frame `goal`, collecting the population samples and recent worlds to draw."""
        if not self._looks_back:
            yield from self._go(goal)
            return
        sample_frames = self._sample_frames(goal)
        start = sample_frames.start
        early_frames = [] if self.world.field.is_finite else [start + n for n in _EARLY_FRAMES]
        for frame in sorted({*sample_frames, *early_frames}):
            if frame < goal and frame not in self._samples:
                yield from self._go(frame)
                self._take_sample()
                yield
        # Recomputed on each pass, since the previous world may have had another field or rule.
        while missing := sorted({*self._past_frames(goal), goal} - self._recent.keys()):
            yield from self._go(missing[0])
            if missing[0] < goal:
                yield
        yield from self._go(goal)
        if goal in sample_frames:
            self._take_sample()

    def _go(self, frame: int) -> Iterator[None]:
        """Go to `frame`, first replaying any edits on the way whose worlds have left the cache."""
        target = self._edit_at(frame)
        evicted = list(takewhile(self._is_evicted, target.history()))
        for edit in reversed(evicted):
            yield from self._follow(edit.earlier or self._opening, edit.frame)
            self._remember(edit, edit.change(self.world))
            if edit.frame < frame and edit is self.last_edit:
                yield
        yield from self._follow(target, frame)

    def _follow(self, edit: Edit, frame: int) -> Iterator[None]:
        """Move to `frame` by running the world that `edit` produced, ignoring any later edits."""
        if edit in self._edited:
            self._edited.move_to_end(edit)
        run = self._run(edit)
        generation = frame - edit.frame
        for _ in run.go(generation):
            self._move_to(edit.frame + run.reached(generation), run.world)
            yield
        self._move_to(frame, run.world)

    def _is_evicted(self, edit: Edit) -> bool:
        return edit is not self._opening and edit not in self._edited

    def _remember(self, edit: Edit, world: World) -> None:
        """Move to the world that an edit made, and cache it, evicting the least recently used."""
        self._edited[edit] = world
        self._move_to(edit.frame, world)
        capacity = max(_BYTES_FOR_EDITED_WORLDS // (world.footprint + 1), 2)
        while len(self._edited) > capacity:
            self._edited.popitem(last=False)

    def _move_to(self, frame: int, world: World) -> None:
        self.frame = frame
        self.world = world
        if self._looks_back:
            self._recent[frame] = world
            for stale in self._recent.keys() - range(frame - _longest_past(world), frame + 1):
                del self._recent[stale]

    def _take_sample(self) -> None:
        bounds = None if self.world.field.is_finite else self._box_to_watch()
        self._samples[self.frame] = PopulationSample(self.world.population, bounds)

    def _box_to_watch(self) -> Box | None:
        """Return the pattern's bounding box, to be recorded with its population at this frame.

        Spaceships that are flying away from the pattern are left out, where that is cheap.
        """
        edit = self.last_edit
        frames = [edit.fresh_start + n for n in _EARLY_FRAMES]
        if self.frame <= frames[-1]:
            return box_without_escaping_ships(self.world)
        early, late = (self._samples[at].bounds if at in self._samples else None for at in frames)
        if early and late and edit.frame <= frames[0]:
            both = early.union(late)
            if max(both.width - early.width, both.height - early.height) <= _PHASE_TOLERANCE:
                return both
        return self.world.bounds()

    def _rewrite(self, frame: int, newest_edit: Edit) -> None:
        """End the edit history at `newest_edit`, and drop what was cached from `frame` on."""
        self.newest_edit = newest_edit
        self._samples = {at: sample for at, sample in self._samples.items() if at < frame}
        self._recent = {at: world for at, world in self._recent.items() if at < frame}

    def _edit_at(self, frame: int) -> Edit:
        edit = self.newest_edit
        while edit.frame > frame and edit.earlier:
            edit = edit.earlier
        return edit

    def _sample_frames(self, frame: int) -> range:
        start = self._edit_at(frame).fresh_start
        first = self._first_world
        is_large = first.field.is_plane and first.population > _MAX_SMALL_PATTERN_CELLS
        most = _MAX_SAMPLES_IF_LARGE if is_large else _MAX_SAMPLES
        # A power of two, so that a wider spacing needs only samples that are already taken.
        spacing = 2 ** ((frame - start) // most).bit_length()
        return range(start, frame + 1, spacing)

    def _past_frames(self, frame: int) -> range:
        """Return the frames just before `frame` whose worlds are needed to draw it.

        The population samples up to `frame` must have been taken already.
        """
        length = _longest_past(self.world)
        if self.world.field.is_plane and self._was_large_before(frame):
            # A multiple of MIN_ALIGNED_LEAP costs one leap, but the frame before it costs many.
            length = 1 if frame % MIN_ALIGNED_LEAP else 0
        return range(max(frame - length, self._edit_at(frame).fresh_start), frame)

    def _was_large_before(self, frame: int) -> bool:
        """Return whether a cell count recorded shortly before `frame` exceeded a fixed limit."""
        frames = (at for at in self._sample_frames(frame)[-2:] if at < frame)
        samples = (self._samples[at] for at in frames if at in self._samples)
        return any(each.population > _MAX_SMALL_PATTERN_CELLS for each in samples)


def _longest_past(world: World) -> int:
    is_huge = world.field.width * world.field.height > _MAX_SMALL_FIELD_CELLS
    return 1 if is_huge or world.rule.states > 2 else MAX_PAST_FRAMES

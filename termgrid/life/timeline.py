"""A world through time, with the edits that a person made along the way."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from termgrid.files.progress import Work
from termgrid.graphics.box import Box
from termgrid.life.engines.world import World
from termgrid.life.run import Run, worlds_to_keep

_MOST_CENSUSES = 32


class Edit(NamedTuple):
    """From `frame` on, the timeline follows `world`."""

    frame: int
    world: World
    by_hand: bool = False
    starts_anew: bool = False  # censuses from before it no longer describe this world


class Census(NamedTuple):
    population: int
    bounds: Box | None  # only on the plane


class Timeline:
    """`frame` and `world` are the present; `previous` is the frame before, where it is known."""

    def __init__(self, world: World, looks_back: bool = True) -> None:
        self.frame = 0
        self.world = world
        self.previous: World | None = None
        self.edits: tuple[Edit, ...] = (Edit(0, world),)
        self._looks_back = looks_back  # only pictures need `previous` and `censuses`
        self._undone: deque[tuple[int, tuple[Edit, ...]]] = deque(maxlen=4 * worlds_to_keep(world))
        self._censuses: dict[int, Census] = {}
        # The field is part of the key because worlds compare by their cells alone.
        self._run_of = lru_cache(maxsize=3)(lambda edit, _field: Run(edit.world))

    @property
    def last_edit(self) -> Edit:
        """The one that the present follows from."""
        return self._edit_at(self.frame)

    @property
    def period(self) -> int | None:
        """Set once the present is known to be a repetition."""
        edit = self.last_edit
        if self.previous == self.world and self.frame > edit.frame:
            return 1
        cycle = self._run(edit).cycle
        if cycle and self.frame - edit.frame >= cycle.start + cycle.period:
            return cycle.period
        return None

    def censuses(self) -> list[Census]:
        """Evenly spaced from the last new start to the present, however that was reached."""
        frames = self._census_frames(self.frame)
        return [self._censuses[frame] for frame in frames if frame in self._censuses]

    def seek(self, goal: int) -> Work[None]:
        """Go to `goal`.

        It yields only after some progress, with the present at a frame before the goal. It may be
        abandoned there, and a new seek loses none of the work.
        """
        for _ in self._visit_frames_for(goal):
            yield self.frame / goal

    def edit(self, world: World, by_hand: bool = True, starts_anew: bool = False) -> None:
        """Replace the present, and with it the future."""
        self._undone.append((self.frame, self.edits))
        earlier = (edit for edit in self.edits if edit.frame < self.frame)
        if self.last_edit.frame == self.frame:
            by_hand |= self.last_edit.by_hand
            starts_anew |= self.last_edit.starts_anew
        self._rewrite(self.frame, (*earlier, Edit(self.frame, world, by_hand, starts_anew)))
        self.world = world

    def undo(self) -> int | None:
        """Take back the last edit and return its frame, to be sought; None if there is none."""
        if not self._undone:
            return None
        frame, edits = self._undone.pop()
        self._rewrite(frame, edits)
        return frame

    def _visit_frames_for(self, goal: int) -> Iterator[None]:
        """A picture of `goal` also needs the censuses up to it, and the frame before it."""
        if not self._looks_back:
            yield from self._go(goal)
            return
        census_frames = self._census_frames(goal)
        for frame in census_frames:
            if frame < goal and frame not in self._censuses:
                yield from self._go(frame)
                self._take_census()
                yield
        yield from self._go(max(goal - 1, 0))
        yield from self._go(goal)
        if goal in census_frames:
            self._take_census()

    def _go(self, frame: int) -> Iterator[None]:
        edit = self._edit_at(frame)
        run, generation = self._run(edit), frame - edit.frame
        for _ in run.go(generation):
            self._move_to(edit.frame + run.reached(generation), run.world)
            yield
        self._move_to(frame, run.world)

    def _move_to(self, frame: int, world: World) -> None:
        if frame != self.frame:
            self.previous = self.world if frame == self.frame + 1 else None
        self.frame, self.world = frame, world

    def _take_census(self) -> None:
        bounds = None if self.world.field.is_finite else self.world.bounds()
        self._censuses[self.frame] = Census(self.world.population, bounds)

    def _rewrite(self, frame: int, edits: tuple[Edit, ...]) -> None:
        self.edits = edits
        self._censuses = {at: census for at, census in self._censuses.items() if at < frame}

    def _edit_at(self, frame: int) -> Edit:
        return next(edit for edit in reversed(self.edits) if edit.frame <= frame)

    def _run(self, edit: Edit) -> Run[World]:
        return self._run_of(edit, edit.world.field)

    def _census_frames(self, frame: int) -> range:
        starts = (edit.frame for edit in self.edits if edit.starts_anew and edit.frame <= frame)
        start = max(starts, default=0)
        # A power of two, so that a wider spacing needs only censuses that are already taken.
        spacing = 2 ** ((frame - start) // _MOST_CENSUSES).bit_length()
        return range(start, frame + 1, spacing)

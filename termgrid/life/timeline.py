"""A world through time, with the edits that a person made along the way."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from termgrid.graphics.box import Box
from termgrid.life.engines.world import Deadline, OutOfTime, World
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
        has_repeated = cycle and self.frame - edit.frame >= cycle.start + cycle.period
        return cycle.period if cycle and has_repeated else None

    def censuses(self) -> list[Census]:
        """Evenly spaced from the last new start to the present, however that was reached."""
        frames = self._census_frames(self.frame)
        return [self._censuses[frame] for frame in frames if frame in self._censuses]

    def seek(self, goal: int, out_of_time: Deadline) -> int:
        """Go toward `goal` and return the frame reached."""
        try:
            if self._looks_back:
                self._look_back_from(goal, out_of_time)
            self._go(goal, out_of_time)
        except OutOfTime:
            return self.frame
        if self._looks_back and goal in self._census_frames(goal):
            self._take_census()
        return goal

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

    def _look_back_from(self, goal: int, out_of_time: Deadline) -> None:
        for frame in self._census_frames(goal):
            if frame < goal and frame not in self._censuses:
                self._go(frame, out_of_time)
                self._take_census()
                if out_of_time():
                    raise OutOfTime
        self._go(max(goal - 1, 0), out_of_time)

    def _go(self, frame: int, out_of_time: Deadline) -> None:
        edit = self._edit_at(frame)
        run = self._run(edit)
        try:
            run.go(frame - edit.frame, out_of_time)
        finally:
            reached = edit.frame + run.reached(frame - edit.frame)
            if reached != self.frame:
                self.previous = self.world if reached == self.frame + 1 else None
            self.frame, self.world = reached, run.world

    def _take_census(self) -> None:
        bounds = None if self.world.field.is_finite else self.world.bounds()
        self._censuses[self.frame] = Census(self.world.population, bounds)

    def _rewrite(self, frame: int, edits: tuple[Edit, ...]) -> None:
        self.edits = edits
        self._censuses = {at: census for at, census in self._censuses.items() if at < frame}

    def _edit_at(self, frame: int) -> Edit:
        return next(edit for edit in reversed(self.edits) if edit.frame <= frame)

    def _run(self, edit: Edit) -> Run:
        return self._run_of(edit, edit.world.field)

    def _census_frames(self, frame: int) -> range:
        starts = (edit.frame for edit in self.edits if edit.starts_anew and edit.frame <= frame)
        start = max(starts, default=0)
        return range(start, frame + 1, 1 << ((frame - start) // _MOST_CENSUSES).bit_length())

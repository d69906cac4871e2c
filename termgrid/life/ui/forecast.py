"""What the pattern becomes: its fate, its census, and whether the torus has spoilt it."""

from collections.abc import Iterator, Sequence
from typing import Any

from termgrid.files.progress import Work
from termgrid.life.engines import make_world
from termgrid.life.fate import Fate, search_fate
from termgrid.life.field import Field
from termgrid.life.seam import SeamWatch
from termgrid.life.timeline import Timeline
from termgrid.life.ui.start import Start
from termgrid.scene import Binding, Controls


class Forecast:
    def __init__(self, timeline: Timeline, start: Start) -> None:
        self._timeline = timeline
        self._start = start
        self._first = start.pattern.generation
        self._seam = SeamWatch(start.world, self._first) if start.is_out_of_place else None

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("i",), "identify", self._identify)]

    def watch_the_seam(self, frame: int) -> Iterator[None]:
        if self._seam and self._is_as_opened:
            yield from self._seam.look_until(frame)

    def spoilt_from(self, frame: int) -> int | None:
        """The generation at which the seam changed the pattern's course, if it has by `frame`."""
        differs_at = self._seam.differs_at if self._seam and self._is_as_opened else None
        return None if differs_at is None or differs_at > frame else self._first + differs_at

    def fate(self) -> Work[Fate]:
        """From the last edit, to find when it first held; failing that, from the present."""
        timeline, first = self._timeline, self._first
        edit, frame, world = timeline.last_edit, timeline.frame, timeline.world
        fate = yield from search_fate(timeline.world_of(edit), first + edit.frame)
        if fate.kind == "unknown" and fate.searched_to < first + frame:
            fate = yield from search_fate(world, first + frame)
        return fate

    def fates(self, wants_data: bool) -> Work[tuple[Fate, dict[str, Any], str]]:
        """Also as JSON, and with a remark if the pattern would do otherwise on the plane."""
        fate, start = (yield from self.fate()), self._start
        data, world = fate._asdict(), start.world
        is_wanted = start.is_out_of_place or (wants_data and start.is_on_usual_field)
        cannot_run = world.rule.fills_empty_space and world.rule.states > 2
        if cannot_run or not (is_wanted and self._is_as_opened):
            return fate, data, ""
        on_plane = make_world(world.shape(), world.rule, Field.infinite(), self._first)
        there = yield from search_fate(on_plane, self._first)
        data["on_plane"] = there._asdict()
        differs = start.is_out_of_place and str(there) != str(fate)
        return fate, data, f"on the plane: {there}" if differs else ""

    @property
    def _is_as_opened(self) -> bool:
        return self._timeline.last_edit.earlier is None

    def _identify(self, controls: Controls, _key: str) -> None:
        def steps() -> Iterator[float]:
            fate, _, remark = yield from self.fates(wants_data=False)
            controls.say(f"{fate}; {remark}; T reruns it there" if remark else str(fate))

        controls.work("identifying", steps())

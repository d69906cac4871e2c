"""What the pattern becomes: its fate, and whether the torus has spoilt it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from termgrid.base import Work
from termgrid.life.analysis.fate import search_fate
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.analysis.torus_warning import SeamWatch
from termgrid.life.engines import on_the_plane
from termgrid.life.engines.world import World
from termgrid.life.field import USUAL_FIELD, FieldOrigin
from termgrid.life.timeline import Edit, Timeline
from termgrid.scene import Binding, Controls


class Fates(NamedTuple):
    """These say what a pattern becomes on its field, and on the plane if that was asked too."""

    here: Fate
    on_plane: Fate | None = None
    is_spoilt: bool = False  # it was most likely made for the plane, and does otherwise there

    def data(self) -> dict[str, Any]:
        on_plane = {"on_plane": self.on_plane.data()} if self.on_plane else {}
        return self.here.data() | on_plane

    def figures(self) -> str:
        """Return the heat, box, apgcode and name, and whose they are if two fates are told."""
        figures = ", ".join(filter(None, [self.here.figures(), self.here.name]))
        return f"on the torus: {figures}" if figures and self.is_spoilt else figures


class Analysis:
    def __init__(
        self, timeline: Timeline, field_origin: FieldOrigin, selected: Callable[[], World | None]
    ) -> None:
        self._selected = selected
        self._timeline = timeline
        self._field_origin = field_origin
        self._watch_after = lru_cache(maxsize=2)(self._new_watch)

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("i",), "identify", self._identify)]

    @property
    def belongs_on_the_plane(self) -> bool:
        """Say whether the torus is only the default, and has not mattered so far."""
        return self._is_at_risk and self.spoilt_from(self._timeline.frame) is None

    @property
    def is_on_the_default(self) -> bool:
        """Say whether the world is on the usual torus only because nobody chose a field."""
        return self._field_origin.is_default and self._timeline.world.field == USUAL_FIELD

    def note_a_paste(self) -> None:
        """Assume from now on that the pattern was made for the plane, as a download is."""
        if self._field_origin is FieldOrigin.USUAL:
            self._field_origin = FieldOrigin.ASSUMED

    def watch_the_seam(self, frame: int) -> Iterator[None]:
        edit = self._timeline.last_edit
        if self._is_at_risk:
            yield from self._watch_after(edit).look_until(frame - edit.frame)

    def spoilt_from(self, frame: int) -> int | None:
        """Return the generation at which the seam changed the pattern, if it has by `frame`."""
        edit = self._timeline.last_edit
        differs_at = self._watch_after(edit).differs_at if self._is_at_risk else None
        if differs_at is None or edit.frame + differs_at > frame:
            return None
        return edit.generation + differs_at

    def fate(self) -> Work[Fate]:
        """Search from the last edit, to find when the fate began; failing that, from now."""
        timeline = self._timeline
        edit, generation, world = timeline.last_edit, timeline.generation, timeline.world
        fate = yield from search_fate(timeline.world_of(edit), edit.generation)
        if fate.kind == "unknown" and fate.searched_to < generation:
            fate = yield from search_fate(world, generation, share=0.5)
        return fate

    def fates(self, wants_data: bool) -> Work[Fates]:
        fate, edit = (yield from self.fate()), self._timeline.last_edit
        world = self._timeline.world_of(edit)
        is_wanted = self._is_at_risk or (wants_data and self._field_origin.is_default)
        if not is_wanted or (world.rule.fills_empty_space and world.rule.states > 2):
            return Fates(fate)
        there = yield from search_fate(on_the_plane(world, edit.generation), edit.generation)
        return Fates(fate, there, is_spoilt=self._is_at_risk and str(there) != str(fate))

    @property
    def _is_at_risk(self) -> bool:
        """Say whether the torus is still only assumed. A new soup, field or rule ends that."""
        edit, world = self._timeline.last_edit, self._timeline.world
        is_same_pattern = not edit.earlier or (edit.by_hand and edit.about is edit.earlier.about)
        is_comparable = world.field == USUAL_FIELD and not world.rule.fills_empty_space
        return self._field_origin is FieldOrigin.ASSUMED and is_same_pattern and is_comparable

    def _new_watch(self, edit: Edit) -> SeamWatch:
        return SeamWatch(self._timeline.world_of(edit), edit.generation)

    def _identify(self, controls: Controls, _key: str) -> None:
        edit, verdict = self._timeline.last_edit, self._verdict(self._selected())

        def steps() -> Iterator[float]:
            text = yield from verdict
            is_stale = self._timeline.last_edit is not edit
            controls.say("the pattern has changed meanwhile; i asks again" if is_stale else text)

        controls.work("identifying", steps())

    def _verdict(self, selected: World | None) -> Work[str]:
        if selected:
            fate = yield from search_fate(selected, self._timeline.generation)
            return f"the selection alone: {_in_full(fate)}"
        fates = yield from self.fates(wants_data=False)
        if fates.is_spoilt:
            return f"on the torus: {fates.here}; on the plane: {fates.on_plane}; T reruns it there"
        return _in_full(fates.here)


def _in_full(fate: Fate) -> str:
    return "; ".join(filter(None, [fate.name, str(fate), fate.figures()]))

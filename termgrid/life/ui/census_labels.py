"""The census on screen: a key that runs the pattern until it settles, and labels each object."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from termgrid.base import Box, InputError
from termgrid.graphics.camera import with_margin
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.viewport import Viewport
from termgrid.life.engines.world import World
from termgrid.life.timeline import Edit, Timeline
from termgrid.life.ui.label_placement import put_in_brackets, put_labels
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import Binding, Controls

if TYPE_CHECKING:
    from termgrid.life.analysis.census.survey import Ash, AshObject

_MAX_LABELS = 300  # tried in one picture
_MAX_LABEL_LENGTH = 24
_MIN_VIEW = Box.centered(24, 8)  # leaves room for labels around a small object
_VIEW_OF_A_FIND = Box.centered(60, 18)  # which at 80x24 has a line for each row


class _Census(NamedTuple):
    """Objects to label, and the part of the timeline in which they exist."""

    edit: Edit  # the edit that the census started from
    frame: int  # at which the objects are in their boxes
    objects: Sequence["AshObject"]  # the rarest first, so that those get a label if space is short
    is_marked_ahead: bool = False  # whether their places are marked before `frame` too


class CensusLabels:
    """Handles the `C` key: runs the pattern until it settles, and labels each object by name."""

    def __init__(
        self, timeline: Timeline, camera_keys: CameraKeys, selected: Callable[[], World | None]
    ) -> None:
        self._timeline = timeline
        self._camera_keys = camera_keys
        self._selected = selected
        self._census: _Census | None = None

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("C",), "census: name what is left", self._toggle)]

    def mark_ahead(self, controls: Controls, found: "AshObject", frame: int) -> None:
        """Label an object that forms at `frame`, and move the camera to it.

        Before that frame, the label marks the place where the object will form.
        """
        self._census = _Census(self._timeline.last_edit, frame, [found], is_marked_ahead=True)
        box = with_margin(found.box).union(_VIEW_OF_A_FIND.moved(*found.box.center))
        self._camera_keys.fit(controls, box)

    def draw(self, canvas: Canvas, viewport: Viewport) -> None:
        if not (census := self._valid_census()):
            return
        area = canvas.region(*viewport.area)
        spots = list(islice(self._spots(census, viewport), _MAX_LABELS))
        if census.is_marked_ahead:
            when = f" forms at {census.frame}" if self._timeline.frame < census.frame else ""
            for name, spot in spots:
                put_in_brackets(area, spot, name + when)
        else:
            put_labels(area, spots)

    def _spots(self, census: _Census, viewport: Viewport) -> Iterator[tuple[str, Box]]:
        """Yield each visible object's label and the screen box that it covers, the rarest first."""
        elapsed = max(self._timeline.frame - census.frame, 0)
        field = self._timeline.world.field
        for ash_object in census.objects:
            right, down = (cells * elapsed // ash_object.period for cells in ash_object.shift)
            left, top = field.wrapped((ash_object.box.left + right, ash_object.box.top + down))
            if viewport.shows((left, top)):
                last = left + ash_object.box.width - 1, top + ash_object.box.height - 1
                spot = viewport.chars_of((left, top)).union(viewport.chars_of(last))
                yield (ash_object.name or ash_object.apgcode)[:_MAX_LABEL_LENGTH], spot

    def _valid_census(self) -> _Census | None:
        """Return the objects last identified, if they still apply to the present frame."""
        census = self._census
        timeline = self._timeline
        if not census or census.edit is not timeline.last_edit:
            return None
        return census if census.is_marked_ahead or timeline.frame >= census.frame else None

    def _toggle(self, controls: Controls, _key: str) -> None:
        if selected := self._selected():
            controls.paused = True
            controls.work("taking the census", self._count_alone(controls, selected))
        elif self._valid_census():
            self._census = None
        elif (newest := self._timeline.newest_edit) is not self._timeline.last_edit:
            advice = f"go to generation {newest.generation} first, or undo it"
            raise InputError(f"an edit lies ahead; {advice}")
        else:
            controls.paused = True
            controls.work("taking the census", self._count(controls))

    def _count(self, controls: Controls) -> Iterator[float]:
        """Run the pattern from its last edit until it settles, and show the objects it leaves."""
        from termgrid.life.analysis.census.survey import take_census  # lazy: rarely needed

        edit = self._timeline.last_edit
        ash = yield from take_census(self._timeline.world_of(edit), edit.generation)
        if ash.objects:
            self._show(controls, ash)
        else:
            controls.say(str(ash))

    def _count_alone(self, controls: Controls, selected: World) -> Iterator[float]:
        """Report what objects the selected cells settle into alone, staying at this generation.

        The objects are labelled only if the selection has already settled.
        """
        from termgrid.life.analysis.census.survey import take_census  # lazy: rarely needed

        timeline = self._timeline
        ash = yield from take_census(selected, timeline.generation)
        if ash.settled == timeline.generation:
            self._census = _Census(timeline.last_edit, timeline.frame, _rarest_first(ash))
        else:
            self._census = None
        controls.say(f"the selection alone: {ash}")

    def _show(self, controls: Controls, ash: "Ash") -> None:
        """Jump to the generation at which the objects in `ash` were counted, and label them."""
        objects = _rarest_first(ash)
        frame = ash.generation - self._timeline.first_generation
        self._census = _Census(self._timeline.last_edit, frame, objects)
        controls.go_to(frame)
        staying = [ash_object for ash_object in objects if not any(ash_object.shift)] or objects
        if not self._timeline.world.field.is_finite:
            box = reduce(Box.union, (ash_object.box for ash_object in staying))
            view = box.union(_MIN_VIEW.moved(*box.center))
            self._camera_keys.fit(controls, with_margin(view))
        controls.say(str(ash))


def _rarest_first(ash: "Ash") -> list["AshObject"]:
    counts = Counter(ash_object.apgcode for ash_object in ash.objects)
    return sorted(ash.objects, key=lambda ash_object: counts[ash_object.apgcode])

"""The census on screen: a key that settles the pattern, and a name beside each object."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from termgrid.errors import InputError
from termgrid.graphics.box import Box
from termgrid.graphics.camera import with_margin
from termgrid.graphics.canvas import SPACE, Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.style import Style
from termgrid.graphics.viewport import Viewport
from termgrid.life.engines import on_the_plane
from termgrid.life.field import USUAL_FIELD
from termgrid.life.timeline import Edit, Timeline
from termgrid.life.ui.start import Start
from termgrid.player.navigator import Navigator
from termgrid.scene import Binding, Controls

if TYPE_CHECKING:
    from termgrid.life.census.ash import Ash, Thing

_LABEL = Style(Color.AMBER)
_MOST_LABELS = 300  # tried in one picture
_LONGEST_LABEL = 24
_LEAST_VIEW = Box.centered(24, 8)  # leaves room for labels around a small object

Rerun = Callable[[Controls, Callable[[], None]], None]


class _Counted(NamedTuple):
    edit: Edit  # the things follow from it
    frame: int  # and stand in their boxes then
    things: Sequence["Thing"]  # the rarest first, so that those get a label if room is short


class Labels:
    def __init__(
        self, timeline: Timeline, navigator: Navigator, start: Start, rerun: Rerun
    ) -> None:
        """`rerun` takes the pattern to the plane, and then calls its second argument."""
        self._timeline = timeline
        self._navigator = navigator
        self._start = start
        self._rerun = rerun
        self._counted: _Counted | None = None

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("C",), "census: name what is left", self._toggle)]

    def draw(self, canvas: Canvas, viewport: Viewport) -> None:
        if not (counted := self._in_force()):
            return
        area, seen, tried = canvas.region(*viewport.area), viewport.cells, 0
        elapsed, field = self._timeline.frame - counted.frame, self._timeline.world.field
        for thing in counted.things:
            right, down = (cells * elapsed // thing.period for cells in thing.shift)
            left, top = field.wrapped((thing.box.left + right, thing.box.top + down))
            if seen.has(left, top) and (tried := tried + 1) <= _MOST_LABELS:
                last = left + thing.box.width - 1, top + thing.box.height - 1
                spot = viewport.chars_of((left, top)).union(viewport.chars_of(last))
                _put_beside(area, spot, (thing.name or thing.apgcode)[:_LONGEST_LABEL])

    def _in_force(self) -> _Counted | None:
        counted, timeline = self._counted, self._timeline
        holds = counted and counted.edit is timeline.last_edit and timeline.frame >= counted.frame
        return counted if holds else None

    def _toggle(self, controls: Controls, _key: str) -> None:
        if self._in_force():
            self._counted = None
        elif (newest := self._timeline.newest_edit) is not self._timeline.last_edit:
            generation = self._timeline.first_generation + newest.frame
            raise InputError(f"an edit lies ahead; go to generation {generation} first, or undo it")
        else:
            controls.paused = True
            controls.work("taking the census", self._count(controls))

    def _count(self, controls: Controls) -> Iterator[float]:
        from termgrid.life.census.survey import take_census  # most runs do without it

        edit = self._timeline.last_edit
        world, generation = (
            self._timeline.world_of(edit),
            self._timeline.first_generation + edit.frame,
        )
        needs_the_plane = self._start.is_on_usual_field and world.field == USUAL_FIELD
        if needs_the_plane:
            world = on_the_plane(world, generation)
        ash = yield from take_census(world, generation)
        if not ash.objects:
            controls.say(f"on the plane: {ash}" if needs_the_plane else str(ash))
        elif needs_the_plane:
            self._rerun(controls, lambda: self._show(controls, ash))
        else:
            self._show(controls, ash)

    def _show(self, controls: Controls, ash: "Ash") -> None:
        counts = Counter(thing.apgcode for thing in ash.objects)
        things = sorted(ash.objects, key=lambda thing: counts[thing.apgcode])
        frame = ash.generation - self._timeline.first_generation
        self._counted = _Counted(self._timeline.last_edit, frame, things)
        controls.go_to(frame)
        staying = [thing for thing in things if not any(thing.shift)] or things
        if not self._timeline.world.field.is_finite:
            box = reduce(Box.union, (thing.box for thing in staying))
            self._navigator.fit(controls, with_margin(box.union(_LEAST_VIEW.moved(*box.center))))
        controls.say(str(ash))


def _put_beside(canvas: Canvas, spot: Box, text: str) -> None:
    """At the first place around `spot` that is blank, with a space at each end."""
    centered = spot.left + (spot.width - len(text)) // 2
    places = (
        (spot.right + 1, spot.top),
        (spot.left - len(text) - 1, spot.top),
        (centered, spot.bottom),
        (centered, spot.top - 1),
    )
    for x, y in places:
        needed = Box(x - 1, y, len(text) + 2, 1)
        if canvas.box.holds(needed) and (canvas.region(*needed).chars == SPACE).all():
            canvas.text(x, y, text, _LABEL)
            return

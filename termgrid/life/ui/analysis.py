"""Identifying the pattern on screen."""

from collections.abc import Callable, Iterator, Sequence

from termgrid.base import Work
from termgrid.life.analysis.fate import search_fate
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.engines.world import World
from termgrid.life.timeline import Timeline
from termgrid.scene import Binding, Controls


class Analysis:
    """Works out what the pattern or selection becomes, such as an oscillator or a spaceship."""

    def __init__(self, timeline: Timeline, selected: Callable[[], World | None]) -> None:
        self._selected = selected
        self._timeline = timeline

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("i",), "identify", self._identify, is_basic=True)]

    def fate(self) -> Work[Fate]:
        """Run the pattern ahead, and return what it becomes, such as a still life or a spaceship.

        The search starts at the last edit, to find when that behaviour began. A search that gives
        up before the present generation is tried again from the present.
        """
        timeline = self._timeline
        edit = timeline.last_edit
        present = timeline.world
        generation = timeline.generation
        fate = yield from search_fate(timeline.world_of(edit), edit.generation)
        if fate.kind == "unknown" and fate.searched_to < generation:
            fate = yield from search_fate(present, generation, share=0.5)
        return fate

    def _identify(self, controls: Controls, _key: str) -> None:
        edit = self._timeline.last_edit
        verdict = self._verdict(self._selected())

        def steps() -> Iterator[float]:
            text = yield from verdict
            is_stale = self._timeline.last_edit is not edit
            controls.say("the pattern has changed meanwhile; i asks again" if is_stale else text)

        controls.work("identifying", steps())

    def _verdict(self, selected: World | None) -> Work[str]:
        """Return a message on what the selected cells, or else the whole pattern, evolve into."""
        if selected:
            fate = yield from search_fate(selected, self._timeline.generation)
            return f"the selection alone: {_in_full(fate)}"
        return _in_full((yield from self.fate()))


def _in_full(fate: Fate) -> str:
    return "; ".join(filter(None, [fate.name, str(fate), fate.figures()]))

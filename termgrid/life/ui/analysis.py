"""Identifying the pattern on screen."""

from collections.abc import Callable, Iterator, Sequence

from termgrid.base import Work
from termgrid.life.analysis.fate import search_fate
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.engines.world import World
from termgrid.life.timeline import Timeline
from termgrid.scene import Binding, Controls


class Analysis:
    """Finds the fate of a timeline's pattern, or of the selected part of it."""

    def __init__(self, timeline: Timeline, selected: Callable[[], World | None]) -> None:
        self._selected = selected
        self._timeline = timeline

    def bindings(self) -> Sequence[Binding]:
        return [Binding(("i",), "identify", self._identify, is_basic=True)]

    def fate(self) -> Work[Fate]:
        """Return the pattern's fate.

        The search starts at the last edit, to find when the fate began. A search that gives up
        before the present generation is tried again from the present.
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
        """Describe the fate of the selection, or if there is none, of the whole pattern."""
        if selected:
            fate = yield from search_fate(selected, self._timeline.generation)
            return f"the selection alone: {_in_full(fate)}"
        return _in_full((yield from self.fate()))


def _in_full(fate: Fate) -> str:
    return "; ".join(filter(None, [fate.name, str(fate), fate.figures()]))

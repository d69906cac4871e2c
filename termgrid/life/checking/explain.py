"""Step 4: formatting a verdict as text for a student, and as JSON."""

from collections.abc import Iterator
from enum import StrEnum

import numpy as np

from termgrid.life.checking.boards import Transition, recomputed, reproduces
from termgrid.life.checking.causes import EdgeKind, Task
from termgrid.life.checking.decoders import in_words
from termgrid.life.checking.difference import (
    MAX_NAMED,
    exact_place,
    listed,
    pictures,
    wrong_cells,
    wrong_transitions,
)
from termgrid.life.checking.evidence import Evidence
from termgrid.life.checking.locate import Reading
from termgrid.life.checking.verdict import Verdict


class _Where(StrEnum):
    """Where the wrong cells lie, as the JSON spells it."""

    CORNERS = "corners"
    EDGES = "edges"
    ANYWHERE = "anywhere"


_PLACES = {
    _Where.CORNERS: "all are in the corners",
    _Where.EDGES: "all are at the edges",
    _Where.ANYWHERE: "some are away from the edges",
}
_EDGES = {
    EdgeKind.WRAP: "its edges wrap around",
    EdgeKind.DEAD: "beyond its edges all is dead",
    EdgeKind.OTHER: "its edges neither wrap nor are dead",
    None: "it did not show how its edges behave",
}


class VerdictText:
    """Formats a verdict as text and JSON. `offset` is the starting pattern's generation."""

    def __init__(self, verdict: Verdict, reading: Reading, task: Task, offset: int = 0) -> None:
        self.verdict = verdict
        self._reading = reading
        self._task = task
        self._transitions = verdict.comparison.transitions
        skips = (transition.generations for transition in self._transitions)
        self.generations = np.cumsum([offset, *skips]).tolist()
        self.untested = self._untested() if verdict.is_right else []

    def data(self) -> dict[str, object]:
        """Return the verdict as `--json` prints it."""
        verdict = self.verdict
        checked = sum(transition.generations > 0 for transition in self._transitions)
        if verdict.shows_first:
            checked += 1
        return {
            "agrees": verdict.is_right,
            "checked": checked,
            "difference": None if verdict.is_right else self._difference(),
            "field": verdict.size and "{}x{}".format(*verdict.size),
            "edges": self.edges(),
            "board": self._board(),
            "untested": self.untested,
        }

    def lines(self) -> Iterator[str]:
        """Yield the verdict as it is printed."""
        yield from self._right() if self.verdict.is_right else self._wrong()
        yield f"board: {self._board()}"
        yield f"found: {self.findings()}"
        yield from (f"field: {note}" for note in self.verdict.notes)
        if self.verdict.is_right:
            yield from self._not_tested()
        elif self.edges() is EdgeKind.DEAD and self._task.wraps:
            yield "if you meant its edges to be dead, add --no-wrap"

    def notes(self) -> Iterator[str]:
        """Yield remarks on the run that are not part of the verdict."""
        skips = {transition.generations for transition in self._transitions}
        if len(skips) == 1 and (skip := skips.pop()) > 1:
            yield f"it takes {skip} steps for each frame that it shows; is that what you meant?"

    def frames(self) -> tuple[list[Transition], list[int]]:
        """Return the run's transitions, and the generation that each one reaches.

        A transition pairs a board that was shown with the expected one. The first holds just the
        starting board. Boards after the first wrong one are included if the field's edges are
        known.
        """
        boards = self.verdict.boards
        start = self._transitions[0].before
        last = self._transitions[-1]
        transitions = [Transition(0, 0, start, start, start), *self._transitions]
        # The comparison stopped at the first wrong board, so step the later ones here.
        if last.generations and self.verdict.knows_the_edges:
            for number in range(last.number + 1, len(boards.alive)):
                before = transitions[-1].after
                after = boards.within(self.verdict.field.box, boards.alive[number])
                if (after != before).any():
                    transition = Transition(number, last.generations, before, after, after)
                    transitions.append(recomputed(self._task.step, transition))
        generations = np.cumsum([each.generations for each in transitions]) + self.generations[0]
        return transitions, generations.tolist()

    def findings(self) -> str:
        """Return the rule, the size and how the edges behave, as far as the run showed them."""
        verdict = self.verdict
        if verdict.causes:
            rule = verdict.causes[0].rule
        elif verdict.is_right or self._where() is not _Where.ANYWHERE:
            rule = self._task.rule
        else:
            rule = None
        rule_words = f"the rule {rule}" if rule else "no B/S rule"
        size = "{}x{} cells".format(*verdict.size) if verdict.size else "a field of unseen size"
        return f"{rule_words} on {size}; {_EDGES[self.edges()]}"

    def cause_lines(self) -> Iterator[str]:
        if not self.verdict.causes:
            yield "cause: unknown; none of the usual mistakes is shown to give these frames"
        for number, mistake in enumerate(self.verdict.causes):
            opening = "or, as these frames fit it too" if number else "cause"
            yield f"{opening}: {mistake.cause}; {mistake.words}"

    def _right(self) -> Iterator[str]:
        shown = self.generations if self.verdict.shows_first else self.generations[1:]
        has_gaps = len(shown) <= shown[-1] - shown[0]
        which = f" in the {len(shown)} that it shows" if has_gaps else ""
        yield f"right: generations {shown[0]} to {shown[-1]} all agree{which}"
        yield f"evidence: {Evidence.of(self._transitions)}"

    def _wrong(self) -> Iterator[str]:
        transition = self._transitions[-1]
        cells = np.argwhere(transition.after != transition.expected).tolist()
        yield f"generation {self.generations[-1]}: {wrong_cells(transition)}"
        for row, column in cells[:MAX_NAMED]:
            state = "alive" if transition.expected[row, column] else "dead"
            yield f"  row {row}, column {column} should be {state}"
        if len(cells) > MAX_NAMED:
            yield f"  and {len(cells) - MAX_NAMED} more; rows and columns count from 0"
        yield from ["", *pictures(transition, self._task), "", *self.cause_lines()]
        if self.verdict.causes:
            yield f"where: {_PLACES[self._where()]}"
        else:
            yield f"where: {exact_place(transition) or _PLACES[self._where()]}"
            yield from (f"wrong: {line}" for line in wrong_transitions(transition, self._task))

    def _difference(self) -> dict[str, object]:
        transition = self._transitions[-1]
        causes = list(dict.fromkeys(mistake.cause for mistake in self.verdict.causes))
        return {
            "generation": self.generations[-1],
            "cells": np.argwhere(transition.after != transition.expected).tolist(),
            "cause": causes[0] if causes else "unknown",
            "causes": causes,
            "where": self._where(),
        }

    def _where(self) -> _Where:
        if not self.verdict.knows_the_edges:
            return _Where.ANYWHERE
        transition = self._transitions[-1]
        height, width = transition.after.shape
        ys, xs = (transition.after != transition.expected).nonzero()
        # A mistake at an edge spreads a cell inward with each generation that was not shown.
        depth = max(transition.generations, 1)
        is_outer_row = np.minimum(ys, height - 1 - ys) < depth
        is_outer_column = np.minimum(xs, width - 1 - xs) < depth
        if (is_outer_row & is_outer_column).all():
            return _Where.CORNERS
        return _Where.EDGES if (is_outer_row | is_outer_column).all() else _Where.ANYWHERE

    def edges(self) -> EdgeKind | None:
        """Return how the program's edges behave, or None if the run did not show it."""
        verdict = self.verdict
        if verdict.is_right:
            other = self._task._replace(wraps=not self._task.wraps)
            is_known = verdict.field.is_all_shown or verdict.size is not None
            is_shown = is_known and not reproduces(other.step, self._transitions)
            return self._task.edge_kind if is_shown else None
        if not verdict.causes:
            return None if self._where() is _Where.ANYWHERE else EdgeKind.OTHER
        kinds = {mistake.edges for mistake in verdict.causes} - {EdgeKind.OTHER}
        if not kinds:
            return EdgeKind.OTHER
        return kinds.pop() if len(kinds) == 1 else None

    def _board(self) -> str:
        """Describe where the board was found on the screen, and how its cells are drawn."""
        layout = self._reading.layout
        place = self._reading.place
        shown = self.verdict.field.shown if self.verdict.size else self.verdict.boards.live_bounds()
        extent = layout.extent_of(shown.moved(place.left, place.top))
        across, down = layout.decoder.dots
        row, column = extent.top // down, extent.left // across
        size = f"{shown.width}x{shown.height}" + ("" if self.verdict.size else " or more")
        cells = layout.decoder.words or f"{in_words(layout.alive)} alive"
        spacing = layout.columns.step
        apart = f", cells {spacing} columns apart" if spacing > 1 else ""
        return f"{size} at row {row}, column {column}, {cells}{apart}"

    def _untested(self) -> list[str]:
        """Return the common mistakes that would have given the same frames as this correct run."""
        distinct = {each.before.tobytes(): each for each in self._transitions}.values()
        mistakes = self._task.common_mistakes()
        causes = (mistake.cause for mistake in mistakes if reproduces(mistake.step, distinct))
        return list(dict.fromkeys(causes))

    def _not_tested(self) -> Iterator[str]:
        """Yield report lines naming the bugs that this run could not have revealed.

        They also list the neighbour counts that no live or dead cell ever had.
        """
        is_met = np.zeros((2, 9), bool)  # by state and count of neighbours
        for transition in self._transitions:
            is_met[transition.before.astype(int), self._task.neighbours(transition.before)] = True
        counts = [
            f"a {state} cell with {listed(unmet, 'or')} neighbours"
            for state, met in zip(("dead", "live"), is_met, strict=True)
            if (unmet := np.flatnonzero(~met).tolist())
        ]
        if self.untested:
            yield f"not tested, as each gives the same frames: {', '.join(self.untested)}"
        if counts:
            yield f"not tested: {', or '.join(counts)}"
        if self.untested or counts:
            yield "the bundled start `checkup` tests all of that; --digits writes it as 0s and 1s"

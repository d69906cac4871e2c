"""Building the initial world from a pattern and the user's options."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from termgrid.base import InputError, quoted
from termgrid.life.engines import make_world
from termgrid.life.engines.world import World
from termgrid.life.field import DEFAULT_FIELD, Field
from termgrid.life.field_choice import FieldOptions, FieldReason, decide_field, fitted
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.states import HISTORY_BOUNDARY, marked_rule_state_count
from termgrid.life.rules.rule import LIFE, Rule, full_history
from termgrid.life.shapes.builder import check_cell_count
from termgrid.life.shapes.shape import Shape
from termgrid.life.soups import DEFAULT_DENSITY, whole_soup

# Golly's History and Super rules have extra states that mark cells. Their odd states are alive.
# A dead cell in one of these Super states is not born beside a boundary. In History it would be.
_NO_BIRTH_STATES = (8, *range(14, 26, 2))


class Start(NamedTuple):
    """The initial world, with the decisions and notes that came from opening its pattern."""

    world: World
    pattern: Pattern  # has the name and generation number
    field_reason: FieldReason
    notes: list[str]  # the pattern's, and any on its rule and position
    field_note: str = ""
    holds_whole_file: bool = False  # whether saving would preserve everything in the source file
    rule_folders: Sequence[Path] = ()
    density: float = DEFAULT_DENSITY  # of any further soups


def open_world(
    pattern: Pattern,
    rule: Rule | None = None,
    field: Field | None = None,
    wrap: bool = True,
    folders: Sequence[Path] = (),
) -> World:
    """Return a world that holds the pattern, ready to run.

    `rule` and `field` override the file's, and `wrap=False` gives any field dead edges. A rule that
    the file names may be a `.rule` file in one of `folders`. The default field is the 80x25 torus,
    or the plane for a pattern file that could evolve differently on the torus. A pattern that
    overhangs the field is centred. One that is too large goes on the plane, or raises `InputError`
    if `field` or `wrap=False` was given.
    """
    return open_pattern(pattern, rule, FieldOptions(field, wrap), folders).world


def open_pattern(
    pattern: Pattern, rule: Rule | None, options: FieldOptions, folders: Sequence[Path] = ()
) -> Start:
    """Return the pattern's first world, with notes on any adjustments."""
    notes = list(pattern.notes)
    cells, rule = cells_and_rule(pattern, rule, folders, notes)
    holds_whole_file = not (notes or pattern.has_unread_text)
    field, reason, field_note = decide_field(pattern, cells, rule, options)
    shape = fitted(cells, field) or cells
    if shape is not cells:
        notes.append(f"moved the pattern to the middle, to fit the {field.description}")
    world = make_world(shape, rule, field, pattern.generation)
    notes += rule_notes(rule, field)
    return Start(world, pattern, reason, notes, field_note, holds_whole_file, folders)


def cells_and_rule(
    pattern: Pattern, chosen: Rule | None, folders: Sequence[Path], notes: list[str]
) -> tuple[Shape, Rule]:
    """Return the pattern's cells and the rule to run, which must have all their states."""
    shape = pattern.shape
    rule = chosen or _rule_of(pattern, pattern.rule, folders)
    is_marked = max(shape.states_used(), default=0) < marked_rule_state_count(pattern.rule)
    if is_marked and not rule.source:
        if rule.states == 2 and HISTORY_BOUNDARY not in shape.states_used():
            # The other states only mark cells, and the base rule's engines are faster.
            return _without_marks(shape, rule, notes), rule
        rule = chosen or full_history(rule)
        if marked_rule_state_count(str(rule)):
            shape = _as_history(shape, notes)
    if lacking := [state for state in shape.states_used() if state >= rule.states]:
        state = min(lacking)
        cause = f"state {state} needs a rule with more states; {rule} has 0 to {rule.states - 1}"
        raise InputError(cause, *pattern.state_places.get(state, (None, None)))
    return shape, rule


def _without_marks(shape: Shape, rule: Rule, notes: list[str]) -> Shape:
    """Convert a History or Super pattern to two states: odd states are alive, and the rest dead.

    Those rules use extra states to annotate cells. If any are lost, add a message to `notes`.
    """
    if shape.states_used() - {0, 1}:
        advice = f"; --rule {full_history(rule)} keeps History's" if rule.is_life_like else ""
        notes.append(f"dropped the marks on its cells, to run it as {rule}{advice}")
    return shape.odd_states()


def _as_history(shape: Shape, notes: list[str]) -> Shape:
    """Convert cells from a Super rule to History, whose states are fewer.

    States that History lacks become plain live or dead, and a note is added to `notes`.
    """
    states = shape.states_used()
    if max(states, default=0) <= HISTORY_BOUNDARY:
        return shape
    if HISTORY_BOUNDARY in states and states.intersection(_NO_BIRTH_STATES):
        _reject_no_birth_cells(shape)
    notes.append(f"dropped the marks of Super's states past {HISTORY_BOUNDARY}")
    return shape.with_states(lambda cells: np.where(cells > HISTORY_BOUNDARY, cells % 2, cells))


def _reject_no_birth_cells(shape: Shape) -> None:
    """Raise `InputError` if a Super pattern would evolve differently once converted to History.

    That is when a boundary cell touches a dead cell in a state that Super does not let be born
    there, although History would.
    """
    check_cell_count(shape.population)
    xs, ys, states = shape.band(0, 0)
    places = xs + 1j * ys  # one number for each cell, so that `np.isin` can compare them
    around = [right + 1j * down for right in (-1, 0, 1) for down in (-1, 0, 1)]
    beside_a_boundary = np.add.outer(places[states == HISTORY_BOUNDARY], around)
    is_refused = np.isin(states, _NO_BIRTH_STATES) & np.isin(places, beside_a_boundary)
    if found := states[is_refused].tolist():
        cause = f"a cell of state {found[0]} lies beside a boundary, where only Super's own rule"
        raise InputError(f"{cause} says what it becomes; run one generation in Golly first")


def _rule_of(pattern: Pattern, name: str, folders: Sequence[Path]) -> Rule:
    """Return the named rule, preferring a `@RULE` in the pattern's own file."""
    if pattern.rule_text:
        from termgrid.life.rules.rule_file import RuleFile, find_rule  # lazy import

        if found := find_rule(name, folders, RuleFile(f"@RULE {name}", pattern.rule_text)):
            return Rule.defined_by(found)
    return Rule.parse(name, folders) if name else LIFE


def is_rule_path(text: str) -> bool:
    # Unlike Path.is_file, this never raises.
    return text.strip().lower().endswith(".rule") or (os.sep in text and os.path.isfile(text))  # noqa: PTH113


def typed_rule(text: str, folders: Sequence[Path]) -> Rule:
    """Parse a rule that the user typed, or a rule file's path. History rules keep all states."""
    if not is_rule_path(text):
        rule = Rule.parse(text, folders)
        asks_for_marks = marked_rule_state_count(text) == HISTORY_BOUNDARY + 1 and rule.is_life_like
        return full_history(rule) if asks_for_marks else rule
    from termgrid.life.rules.rule_file import read_rule_file  # lazy import

    path = os.path.expanduser(text.strip())  # noqa: PTH111
    if not os.path.isfile(path):  # noqa: PTH113
        raise InputError(f"there is no file {quoted(text)}")
    return Rule.defined_by(read_rule_file(Path(path)))


def rule_notes(rule: Rule, field: Field = DEFAULT_FIELD) -> list[str]:
    """Return notes for the user on how B0 handling compares with Golly's, if the rule has B0."""
    if not rule.fills_empty_space:
        return []
    if field.is_plane:
        shown = "the cells shown are those that differ from the background"
        return [f"{rule} has B0, which on the plane is emulated as Golly does: {shown}"]
    return [f"{rule} has B0 and is run as written; Golly emulates B0, so it shows other cells"]


def soup(
    density: float, seed: int | None = None, field: Field = DEFAULT_FIELD, rule: Rule = LIFE
) -> World:
    """Return a world that fills the field with random cells.

    An infinite width is filled for 80 cells, and an infinite height for 25.
    """
    return make_world(whole_soup(density, seed, field), rule, field)

"""The keys that act on the whole world: clear, randomise, undo, field and rule."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from termgrid.base import InputError
from termgrid.graphics.camera import Camera
from termgrid.life import opening, soups
from termgrid.life.engines import make_world
from termgrid.life.engines.world import World
from termgrid.life.field import DEFAULT_FIELD, Field
from termgrid.life.field_choice import fitted, too_large
from termgrid.life.formats.pattern import About
from termgrid.life.rules.names import WELL_KNOWN
from termgrid.life.rules.rule import Rule
from termgrid.life.shapes.shape import Shape
from termgrid.life.timeline import Change, Timeline
from termgrid.life.ui.pattern_saving import Saver
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import Binding, Controls


class Commands:
    """Life's keys for whole-grid actions, such as clearing it or changing its rule."""

    def __init__(
        self, timeline: Timeline, camera_keys: CameraKeys, saver: Saver, start: opening.Start
    ) -> None:
        self._timeline = timeline
        self._camera_keys = camera_keys
        self._density = start.density
        self.rule_folders = start.rule_folders
        self._symmetry = "C1"
        self._saver = saver
        field = timeline.world.field
        self._bounded_field = DEFAULT_FIELD if field.is_plane else field

    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(("c",), "clear", self._clear),
            Binding(("n",), "new random soup", self._randomise, is_basic=True),
            Binding(("N",), "small soup on the plane", self._ask_for_symmetry),
            Binding(("u", "U"), "undo, redo", self._undo),
            Binding(("t", "T"), "torus or plane; T reruns", self._on_field_key),
            Binding(("w", "W"), "well-known rule: next, back", self._next_rule),
            Binding(("R",), "type a rule", self._ask_for_rule),
            Binding(("d",), "the whole description", self._describe),
            Binding(("s",), "save; NAME.gif animates", self._saver.ask, is_basic=True),
        ]

    def offer_rule(self, controls: Controls, rule: Rule, preamble: str) -> None:
        """Ask whether to switch to a pasted pattern's rule, if it differs from the present one."""
        if rule != self._timeline.world.rule:
            question = f"{preamble}. Switch to its rule, {rule.title}?"
            controls.confirm(question, lambda: self._set_rule(controls, rule))

    def _replace(self, controls: Controls, change: Change, about: About, by_hand: bool) -> None:
        self._timeline.edit(change, by_hand, anew=about)
        controls.go_to(self._timeline.frame)

    def _clear(self, controls: Controls, _key: str) -> None:
        generation = self._timeline.generation

        def cleared(world: World) -> World:
            return make_world(Shape(), world.rule, world.field, generation)

        controls.paused = True
        self._replace(controls, cleared, About(), by_hand=True)
        controls.say("cleared; e edits, u undoes")

    def _randomise(self, controls: Controls, _key: str) -> None:
        world = self._timeline.world
        seed = random.randrange(10**6)
        make_soup = partial(opening.soup, self._density, seed, world.field, world.rule)
        self._start_over(controls, make_soup, soups.soup_name(self._density, seed))

    def _ask_for_symmetry(self, controls: Controls, _key: str) -> None:
        def answer(text: str) -> None:
            self._symmetry = soups.symmetry_named(text)
            soup = soups.SmallSoup(self._symmetry, soups.new_seed())
            rule = self._timeline.world.rule
            make_soup = partial(make_world, soup.shape(), rule, Field.infinite())
            self._start_over(controls, make_soup, soup.name)

        controls.ask(f"symmetry ({' '.join(soups.SHORT_NAMES)}):", answer, self._symmetry)

    def _start_over(self, controls: Controls, make_soup: Callable[[], World], name: str) -> None:
        self._timeline.start_over(make_soup, About(name))
        self._camera_keys.camera = Camera()
        controls.go_to(0)

    def _undo(self, controls: Controls, key: str) -> None:
        frame = self._timeline.undo() if key == "u" else self._timeline.redo()
        if frame is None:
            controls.say(f"nothing more can be {'undone' if key == 'u' else 'redone'}")
        else:
            controls.paused = True
            controls.go_to(frame)

    def _change_setting(self, controls: Controls, change: Change, then: Callable[[], None]) -> None:
        """Change the field or rule, and call `then`.

        The change discards all later edits, so ask first if any of them is unsaved.
        """

        def apply() -> None:
            self._replace(controls, change, self._timeline.last_edit.about, by_hand=False)
            then()

        if any(edit.frame > self._timeline.frame for edit in self._saver.unsaved_edits()):
            controls.paused = True
            controls.confirm("Discard the later edits?", apply)
        else:
            apply()

    def _on_field_key(self, controls: Controls, key: str) -> None:
        """Switch between a bounded grid and an infinite one.

        The key `T` first rewinds to the last edit, before the edges had any effect.
        """
        if key == "T":
            if self._timeline.world.field.is_plane:
                raise InputError("it is on the plane already; r restarts it")
            controls.go_to(self._timeline.last_edit.frame)
        self._switch_field(controls)

    def _switch_field(self, controls: Controls) -> None:
        """Move the cells from a bounded field to the plane, or back."""
        generation = self._timeline.generation

        def switched(world: World) -> World:
            field = self._bounded_field if world.field.is_plane else Field.infinite()
            shape = fitted(world.shape(), field)
            if shape is None:
                cause = too_large(world.shape(), field)
                raise InputError(f"{cause}, so it stays on the plane")
            return make_world(shape, world.rule, field, generation)

        def reset_view() -> None:
            self._camera_keys.camera = Camera()
            world = self._timeline.world
            controls.say(" ".join(opening.rule_notes(world.rule, world.field)))

        self._change_setting(controls, switched, reset_view)

    def _next_rule(self, controls: Controls, key: str) -> None:
        names = list(WELL_KNOWN)
        if nickname := self._timeline.world.rule.nickname:
            index = names.index(nickname) + (1 if key == "w" else -1)
        else:
            index = 0 if key == "w" else -1
        self._set_rule(controls, Rule.parse(names[index % len(names)]))

    def _ask_for_rule(self, controls: Controls, _key: str) -> None:
        def answer(text: str) -> None:
            if ":" in text and not opening.is_rule_path(text):
                raise InputError("give the rule alone; t switches the field")
            self._set_rule(controls, opening.typed_rule(text, self.rule_folders))

        controls.ask("rule, such as B36/S23 or HighLife:", answer)

    def _set_rule(self, controls: Controls, rule: Rule) -> None:
        generation = self._timeline.generation
        population = self._timeline.world.population

        def under_the_rule(world: World) -> World:
            shape = world.shape()
            if rule.states < world.rule.states:
                shape = shape.within_states(rule.states)
            return make_world(shape, rule, world.field, generation)

        def announce() -> None:
            lost = population - self._timeline.world.population
            loss = f", without {lost:,} cells in states that it lacks" if lost else ""
            controls.say(f"{rule.title}{loss}; u undoes")

        self._change_setting(controls, under_the_rule, announce)

    def _describe(self, controls: Controls, _key: str) -> None:
        about = self._timeline.last_edit.about
        world = self._timeline.world
        credit = [f"By {about.author}"] if about.author else []
        lines = [f"{world.rule.title}, {world.field.description}", *credit, "", *about.comments]
        controls.show(about.name or "Untitled", "\n".join(lines).strip())

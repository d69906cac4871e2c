"""How many generations pass from one frame to the next."""

from collections.abc import Sequence

from termgrid.base.numbers import grouped, whole_number
from termgrid.player.keymap import HELD_KEY_NOTE
from termgrid.scene import MAX_FRAME, MAX_LEAP, Binding, Controls

_MIN_STEP_SHOWN_AS_POWER = 2**17
_MAX_HELD_STEP = 16


class Pace:
    """Number of generations in each step of playback, with the keys that change it."""

    def __init__(self) -> None:
        self.step = 1

    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(("]", "["), "more, fewer gens a frame", self._next_power, is_basic=True),
            Binding(("G",), "type the gens a frame", self._ask),
            Binding(("backspace",), "default speed and step", self._reset),
        ]

    def figures(self) -> list[str]:
        """Return the generations per frame as status line text, such as `step 8`; nothing for 1."""
        if self.step >= _MIN_STEP_SHOWN_AS_POWER and self.step.bit_count() == 1:
            return [f"step 2^{self.step.bit_length() - 1}"]
        return [f"step {grouped(self.step)}"] if self.step > 1 else []

    def _next_power(self, controls: Controls, key: str) -> None:
        if key == "[":
            power_below = (1 << (self.step - 1).bit_length()) // 2
            self._set(controls, max(power_below, 1))
        elif controls.is_key_held and self.step >= _MAX_HELD_STEP:
            controls.say(HELD_KEY_NOTE)
        elif self.step < MAX_LEAP:
            self._set(controls, 1 << self.step.bit_length())
        else:
            controls.say("G takes a larger step, which may soon reach the last generation")

    def _reset(self, controls: Controls, _key: str) -> None:
        controls.reset_speed()
        self._set(controls, 1)

    def _ask(self, controls: Controls, _key: str) -> None:
        def answer(text: str) -> None:
            self._set(controls, whole_number(text, 1, MAX_FRAME))

        controls.ask("generations a frame:", answer, str(self.step))

    def _set(self, controls: Controls, step: int) -> None:
        self.step = step
        controls.go_to(controls.frame)  # to abandon any step of the old size that is under way

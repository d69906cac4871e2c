"""Layered key bindings, where the first matching layer wins, and the playback keys."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from termgrid.player.playback import Playback
from termgrid.scene import Binding, Controls

# The headings of the player's layers.
SHARED_HEADING = "Every scene"
SCENE_HEADING = "This scene"
CAMERA_HEADING = "Looking"

_MAX_HELD_FPS = 60
_MAX_HELD_SPEEDUP = 6  # times the scene's default speed, so that a short scene does not flash past
HELD_KEY_NOTE = "a held key stops here; press it again to go on, or backspace to reset the speed"


class Layer(NamedTuple):
    """A group of key bindings."""

    heading: str  # on the help screen
    bindings: Sequence[Binding]


def timeline_keys(
    playback: Playback, own_fps: float, ask_for_frame: Callable[[], None]
) -> list[Binding]:
    """Return the key bindings that change speed, pause, step, go to a frame and restart.

    `own_fps` is the scene's default speed, and `ask_for_frame` opens the prompt for a frame.
    """

    def faster(controls: Controls, _key: str) -> None:
        if controls.is_key_held and playback.fps >= min(_MAX_HELD_SPEEDUP * own_fps, _MAX_HELD_FPS):
            controls.say(HELD_KEY_NOTE)
        else:
            playback.change_speed(+1)

    return [
        Binding(("+", "="), "faster", faster, is_basic=True),
        Binding(("-", "_"), "slower", lambda *_: playback.change_speed(-1), is_basic=True),
        Binding(("backspace",), "default speed", lambda controls, _: controls.reset_speed()),
        Binding(
            ("space",),
            "pause, resume",
            lambda *_: playback.set_paused(not playback.paused),
            is_basic=True,
        ),
        Binding((".", "right"), "one frame forward", lambda *_: playback.step(+1), is_basic=True),
        Binding((",", "left"), "one frame back", lambda *_: playback.step(-1), is_basic=True),
        Binding(("g",), "go to a frame", lambda *_: ask_for_frame()),
        Binding(("r",), "restart", lambda *_: playback.go_to(0)),
    ]


def find_binding(key: str, layers: Iterable[Layer]) -> Binding | None:
    bindings = (binding for layer in layers for binding in layer.bindings)
    return next((binding for binding in bindings if key in tuple(binding.keys)), None)


def reachable(layers: Iterable[Layer]) -> list[Layer]:
    """Return the key bindings to list in the help, regrouped under their headings.

    Keys shadowed by an earlier binding are omitted, as are bindings whose `group` is None.
    """
    taken: set[str] = set()
    by_heading: dict[str, list[Binding]] = {}
    for heading, bindings in layers:
        for binding in bindings:
            keys = [key for key in binding.keys if key not in taken]
            if keys and binding.group is not None:
                section = by_heading.setdefault(binding.group or heading, [])
                section.append(binding._replace(keys=keys))
            taken.update(keys)
    return [Layer(heading, bindings) for heading, bindings in by_heading.items()]

"""Input events: keys, pastes and the mouse."""

from typing import NamedTuple

from termgrid.scene import Mouse

MAX_PASTE = 4 * 2**20  # bytes


class Key(NamedTuple):
    """A key press. `name` is a character or a word like `enter`; capitals have no `shift`."""

    name: str
    ctrl: bool = False
    alt: bool = False
    shift: bool = False
    in_burst: bool = False  # arrived with other text, faster than anyone types
    is_repeat: bool = False  # auto-repeat: arrived very soon after the same key

    def __str__(self) -> str:
        """Return the key as a `Binding` spells it, such as `ctrl-shift-left`."""
        held = (modifier for modifier in ("ctrl", "alt", "shift") if getattr(self, modifier))
        return "-".join([*held, self.name])

    @property
    def text(self) -> str:
        """Return the character that the key types, or "" if it types none."""
        spelling = str(self)
        if spelling == "space":
            return " "
        return spelling if len(spelling) == 1 else ""


class Paste(NamedTuple):
    """Text that the terminal reported as pasted."""

    text: str
    is_too_long: bool = False  # if true, `text` is empty


Event = Key | Mouse | Paste

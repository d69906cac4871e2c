"""What a person does: a key, a paste, or something with the mouse."""

from typing import NamedTuple

from termgrid.scene import Mouse

MAX_PASTE = 4 * 2**20  # bytes


class Key(NamedTuple):
    """`name` is a character, or a word such as `enter`. A capital letter has no `shift`."""

    name: str
    ctrl: bool = False
    alt: bool = False
    shift: bool = False
    in_burst: bool = False  # it came with other text, faster than anyone types

    def __str__(self) -> str:
        """As a `Binding` spells it, such as `ctrl-shift-left`."""
        held = (modifier for modifier in ("ctrl", "alt", "shift") if getattr(self, modifier))
        return "-".join([*held, self.name])

    @property
    def text(self) -> str:
        """What it types, if anything."""
        spelling = str(self)
        return {"space": " "}.get(spelling, spelling if len(spelling) == 1 else "")


class Paste(NamedTuple):
    text: str
    is_too_long: bool = False  # then none of it is kept


Event = Key | Mouse | Paste

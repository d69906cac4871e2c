"""The single objects that can be stamped, and finding one by its name."""

from termgrid.base import InputError, quoted
from termgrid.life.analysis.census.apgcode import is_apgcode, shape_of_apgcode
from termgrid.life.analysis.census.names import NAMES
from termgrid.life.formats.reader import read_pattern
from termgrid.life.seeds import seed_samples
from termgrid.life.ui.editing.stamps import Stamp

# These come first, as RLE or a bundled file. The ships fly right, and the glider down as well.
_COMMONEST = {
    "glider": "bo$2bo$3o!",
    "lightweight spaceship": "o2bo$4bo$o3bo$b4o!",
    "middleweight spaceship": "2bo$o3bo$5bo$o4bo$b5o!",
    "heavyweight spaceship": "2b2o$o4bo$6bo$o5bo$b6o!",
    "block": "2o$2o!",
    "blinker": "3o!",
    "eater": "2o$obo$2bo$2b2o!",
    "Gosper gun": "gosper-gun",
    "R-pentomino": "b2o$2o$bo!",
    "acorn": "acorn",
}
_SOURCES = _COMMONEST | {name: code for code, name in NAMES.items() if name not in _COMMONEST}
_OTHER_NAMES = {
    "lightweight spaceship": "lwss",
    "middleweight spaceship": "mwss",
    "heavyweight spaceship": "hwss",
    "eater": "eater 1 fishhook",
    "Gosper gun": "gosper glider gun",
}
STAMP_NAMES = list(_SOURCES)


def names_matching(text: str) -> list[str]:
    """Return the stamps' names that hold the text. Those that begin with it come first."""
    typed = _letters(text)
    found = [name for name in STAMP_NAMES if typed in _letters(name + _OTHER_NAMES.get(name, ""))]
    return sorted(
        found, key=lambda name: (_letters(name) != typed, not _letters(name).startswith(typed))
    )


def stamp_named(name: str) -> Stamp:
    """Return the stamp that has one of `STAMP_NAMES`, or that an apgcode spells."""
    source = _SOURCES.get(name, name)
    if is_apgcode(source):
        return Stamp.of(NAMES.get(source, name), shape_of_apgcode(source))
    if name not in _SOURCES:
        raise InputError(f"no stamp is called {quoted(name)}; any pattern can be pasted")
    files = [sample.path for sample in seed_samples() if sample.name == source]
    return Stamp.of(name, read_pattern(files[0].read_bytes() if files else source).shape)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))

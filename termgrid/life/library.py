"""The objects that can be opened or stamped by name: the bundled ones, and then Golly's."""

from typing import TYPE_CHECKING

from termgrid.life.analysis.census.apgcode import is_apgcode, shape_of_apgcode
from termgrid.life.analysis.census.names import NAMES
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.reader import read_pattern
from termgrid.life.parts import PARTS
from termgrid.life.seeds import seed_samples

if TYPE_CHECKING:
    from termgrid.life.golly.collection import GollyPattern

# Listed first. Each is RLE or a bundled file's name. The ships fly right, and the glider down as
# well.
_MOST_COMMON = {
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
_SOURCES = _MOST_COMMON | {name: code for code, name in NAMES.items() if name not in _MOST_COMMON}
_OTHER_NAMES = {
    "lightweight spaceship": ("lwss",),
    "middleweight spaceship": ("mwss",),
    "heavyweight spaceship": ("hwss",),
    "eater": ("eater 1", "fishhook"),
    "Gosper gun": ("gosper glider gun",),
    "Simkin gun": ("simkin glider gun",),
    "pi-heptomino": ("pi",),
}
OBJECT_NAMES = list(dict.fromkeys([*_MOST_COMMON, *PARTS, *_SOURCES]))
_MAX_SUGGESTIONS = 3


def descriptions_by_name() -> dict[str, str]:
    """Return every name that opens a pattern, with a sentence about it."""
    names = {name: f"The well-known {name}." for name in OBJECT_NAMES}
    names |= {name: part.description for name, part in PARTS.items()}
    taken = {spelling for name in names for spelling in _spellings(name)}
    others = (each for each in _golly_patterns() if _letters(each.name) not in taken)
    return names | {each.name: each.description for each in others}


def names_matching(text: str) -> list[str]:
    """Return the names that contain the text: an exact match first, then any that start with it."""
    typed = _letters(text)

    def rank(name: str) -> tuple[bool, bool]:
        return typed not in _spellings(name), not _letters(name).startswith(typed)

    names = descriptions_by_name()
    found = [name for name in names if any(typed in each for each in _spellings(name))]
    return sorted(found, key=rank)


def object_called(text: str) -> Pattern | None:
    """Return the object with this apgcode or name, in any case and with any punctuation."""
    if is_apgcode(text):
        return Pattern(shape_of_apgcode(text), name=text)
    name = next((name for name in OBJECT_NAMES if _letters(text) in _spellings(name)), None)
    if name is None:
        return from_golly(text, is_exact=True) or from_golly(text, is_exact=False)
    if name in PARTS:
        return PARTS[name].pattern()
    source = _SOURCES[name]
    if is_apgcode(source):
        return Pattern(shape_of_apgcode(source), name=name)
    files = [sample.path for sample in seed_samples() if sample.name == source]
    content = files[0].read_bytes() if files else source
    return Pattern(read_pattern(content).shape, name=name)


def from_golly(name: str, is_exact: bool) -> Pattern | None:
    """Return the Lexicon entry or pattern file called `name` from an installed Golly, or None.

    Unless `is_exact`, the match ignores case, punctuation and a file's suffix.
    """
    for each in _golly_patterns():
        if each.name == name if is_exact else _letters(each.stem) == _letters(name):
            return each.read()
    return None


def _golly_patterns() -> "list[GollyPattern]":
    from termgrid.life.golly.collection import golly_patterns  # lazy import: rarely needed

    return golly_patterns()


def names_near(text: str) -> str:
    """Return a "did you mean" clause that offers similar objects and bundled files, if any."""
    import difflib  # lazy import: only needed for errors

    names = {_letters(sample.name): sample.name for sample in seed_samples()}
    names |= {spelling: name for name in descriptions_by_name() for spelling in _spellings(name)}
    typed = _letters(text[:100])
    close = [names[each] for each in difflib.get_close_matches(typed, names, cutoff=0.7)]
    holding = [name for spelling, name in names.items() if len(typed) > 2 and typed in spelling]
    offers = [repr(name) for name in dict.fromkeys(close + holding)][:_MAX_SUGGESTIONS]
    return f"; did you mean {' or '.join(offers)}?" if offers else ""


def _spellings(name: str) -> list[str]:
    return [_letters(each) for each in (name, *_OTHER_NAMES.get(name, ()))]


def _letters(text: str) -> str:
    """Return the letters and digits alone, in lower case, for comparing names."""
    return "".join(filter(str.isalnum, text.lower()))

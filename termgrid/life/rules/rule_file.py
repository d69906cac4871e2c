"""Golly's .rule files: finding one, and reading its sections."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from termgrid.errors import InputError
from termgrid.files.decoding import decode
from termgrid.life.rules.definition import Color, Definition
from termgrid.life.rules.lines import Lines, is_number, on_line, read_number
from termgrid.life.rules.table_section import read_table
from termgrid.life.rules.tree_section import read_tree

MOST_BYTES = 4_000_000
_READERS = {"@TABLE": read_table, "@TREE": read_tree}


def is_rule_name(text: str) -> bool:
    """A name comes from a pattern, so it must not be able to lead out of a folder."""
    return bool(re.fullmatch(r"\w[\w.+-]{0,199}", text))


def find_rule_file(name: str, folders: Sequence[Path]) -> Path | None:
    if not is_rule_name(name):
        return None
    paths = (folder / f"{name}.rule" for folder in folders)
    # Unlike Path.is_file, this does not raise on a folder that may not be read.
    return next(filter(os.path.isfile, paths), None)


def read_rule_file(path: Path) -> Definition:
    try:
        return _read(path.stem, _content(path))
    except InputError as error:
        # In the cause, as the pattern that names the rule adds a source and line of its own.
        place = f"{path.name}, line {error.line}" if error.line else path.name
        raise InputError(f"{place}: {error.cause}") from None


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"the rule is too large to expand (over {MOST_BYTES:,} bytes)")
    return content


@lru_cache(maxsize=8)
def _read(name: str, content: bytes) -> Definition:
    sections = _sections(decode(content))
    title = next((title for title in sections if title in _READERS), None)
    if title is None:
        raise InputError("there is no @TABLE or @TREE section")
    start, lines = sections[title]
    if not lines:
        raise InputError(f"the {title} section is empty", start)
    states, neighbourhood, tree = _READERS[title](lines)
    colors = _read_colors(sections["@COLORS"][1], states) if "@COLORS" in sections else {}
    return Definition(name, states, neighbourhood, tree, colors)


def _sections(text: str) -> dict[str, tuple[int, Lines]]:
    """The first section of each title, with the line that it starts on."""
    sections: dict[str, tuple[int, Lines]] = {}
    lines: Lines = []
    for number, whole_line in enumerate(text.split("\n"), 1):
        line = whole_line.partition("#")[0].strip()
        if whole_line.startswith("@"):
            lines = []
            sections.setdefault(line.split()[0], (number, lines))
        elif line:
            lines.append((number, line))
    return sections


def _read_colors(lines: Lines, states: int) -> dict[int, Color]:
    """As in Golly, a line of any other shape is passed over, and so is a state the rule lacks."""
    colors: dict[int, Color] = {}
    blend: list[int] = []
    for number, line in lines:
        words = list(takewhile(is_number, line.replace(",", " ").split()))
        with on_line(number):
            if len(words) == 6:
                blend, colors = _read_levels(words), ({0: colors[0]} if 0 in colors else {})
            elif len(words) >= 4 and int(words[0]) < states:
                red, green, blue = _read_levels(words[1:4])
                colors[int(words[0])] = (red, green, blue)
    return (_blended(blend, states) | colors) if blend else colors


def _read_levels(words: list[str]) -> list[int]:
    return [read_number(word, 0, 255, "a colour") for word in words]


def _blended(ends: list[int], states: int) -> dict[int, Color]:
    colors = {}
    for state in range(1, states):
        share = (state - 1) / max(states - 2, 1)
        red, green, blue = (round(ends[n] + (ends[n + 3] - ends[n]) * share) for n in range(3))
        colors[state] = (red, green, blue)
    return colors

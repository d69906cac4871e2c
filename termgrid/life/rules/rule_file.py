"""Golly's .rule files: finding one, and reading its sections."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, takewhile
from pathlib import Path
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.base.text import without_controls
from termgrid.files.decoding import decode
from termgrid.life.rules.definition import Definition, StateColor
from termgrid.life.rules.lines import Lines, is_number, on_line, read_number
from termgrid.life.rules.names import base_of_marked, spelling_of
from termgrid.life.rules.table_section import read_table
from termgrid.life.rules.tree import Tree
from termgrid.life.rules.tree_section import read_tree

MAX_BYTES = 4_000_000
_TOO_LARGE = f"the rule is too large to expand (over {MAX_BYTES:,} bytes)"
_READERS = {"@TABLE": read_table, "@TREE": read_tree}


class RuleFile(NamedTuple):
    """The text of a rule, and the label by which messages refer to it."""

    label: str
    text: str

    @classmethod
    def at(cls, path: Path) -> "RuleFile":
        with _errors_labelled(path.name):
            try:
                with path.open("rb") as file:
                    content = file.read(MAX_BYTES + 1)
            except OSError as error:
                raise InputError(f"cannot be read ({error.strerror})") from None
            if len(content) > MAX_BYTES:
                raise InputError(_TOO_LARGE)
            return cls(path.name, decode(content))


class _Section(NamedTuple):
    start: int  # the line of its title
    lines: Lines


def is_rule_name(text: str) -> bool:
    """Return whether the text is a safe rule name. Patterns supply it, so it must not be a path."""
    return bool(re.fullmatch(r"\w[\w.+-]{0,199}", text))


def find_rule(name: str, folders: Sequence[Path], own: RuleFile | None = None) -> Definition | None:
    """Read the first file that defines the rule: `own`, or else `Name.rule` in one of `folders`.

    As in Golly, an earlier file may give only colours, and a rule `Prefix-Name` without colours
    takes them from `Prefix-shared.rule`.
    """
    seen = []
    for file in chain([own] if own else [], _files_named(name, folders)):
        seen.append(file)
        with _errors_labelled(file.label):
            if title := next((each for each in _sections(file.text) if each in _READERS), None):
                states, neighbourhood, tree = _read_definition(file.text, title)
                break
    else:
        if seen and not (spelling_of(name) or base_of_marked(name)):
            raise InputError(f"{seen[0].label}: there is no @TABLE or @TREE section")
        return None
    prefix, dash, _ = name.rpartition("-")
    shared = _files_named(f"{prefix}-shared", folders if dash else ())
    source = _section_text(file, title)
    colors = {}
    with_colors = (each for each in chain(seen, shared) if "@COLORS" in _sections(each.text))
    if colored := next(with_colors, None):
        with _errors_labelled(colored.label):
            colors = _read_colors(_sections(colored.text)["@COLORS"].lines, states)
        source += _section_text(colored, "@COLORS")
    return Definition(name, states, neighbourhood, tree, colors, source)


def read_rule_file(path: Path) -> Definition:
    """Read the rule in the file at `path`, whatever the file is called."""
    file = RuleFile.at(path)
    declared = re.findall(r"(?m)^[ \t]*@RULE[ \t]+(\S+)", file.text)
    name = next(filter(is_rule_name, [path.stem, *declared]), "Unnamed")
    if found := find_rule(name, [path.parent] if name == path.stem else [], file):
        return found
    raise InputError(f"{path.name}: there is no @TABLE or @TREE section")


def _files_named(name: str, folders: Sequence[Path]) -> Iterator[RuleFile]:
    paths = (folder / f"{name}.rule" for folder in folders if is_rule_name(name))
    # Unlike Path.is_file, this does not raise on an unreadable folder.
    return map(RuleFile.at, filter(os.path.isfile, paths))


@contextmanager
def _errors_labelled(label: str) -> Iterator[None]:
    """Prefix an `InputError` from the block with the rule file's `label` and the line number.

    They go in the message itself, because the pattern's reader adds its own file and line later.
    """
    try:
        yield
    except InputError as error:
        place = f"{label}, line {error.line}" if error.line else label
        raise InputError(f"{place}: {error.cause}") from None


@lru_cache(maxsize=8)
def _read_definition(text: str, title: str) -> tuple[int, str, Tree]:
    start, lines = _sections(text)[title]
    if not lines:
        raise InputError(f"the {title} section is empty", start)
    return _READERS[title](lines)


@lru_cache(maxsize=8)
def _sections(text: str) -> dict[str, _Section]:
    """Return the first section of each title, with the line that it starts on."""
    if len(text.lstrip("\n")) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    sections: dict[str, _Section] = {}
    lines: Lines = []
    for number, whole_line in enumerate(text.split("\n"), 1):
        line = whole_line.partition("#")[0].strip()
        if whole_line.startswith("@") or re.match("@[A-Z]", line):  # a paste may be indented
            lines = []
            sections.setdefault(line.split()[0], _Section(number, lines))
        elif line:
            lines.append((number, line))
    return sections


def _section_text(file: RuleFile, title: str) -> str:
    """Return a section without its comments and spare spaces, to be saved with a pattern."""
    section = _sections(file.text)[title]
    lines = [title, *(" ".join(line.split()) for _, line in section.lines)]
    return "".join(f"{without_controls(line)}\n" for line in lines)


def _read_colors(lines: Lines, states: int) -> dict[int, StateColor]:
    """Parse @COLORS, ignoring unknown lines and states that the rule lacks, as Golly does."""
    colors: dict[int, StateColor] = {}
    blend: list[int] = []
    for number, line in lines:
        words = list(takewhile(is_number, line.replace(",", " ").split()))
        with on_line(number):
            if len(words) == 6:  # a gradient, which replaces the colours of all the live states
                blend = _read_levels(words)
                colors = {0: colors[0]} if 0 in colors else {}
            elif len(words) >= 4 and int(words[0]) < states:
                red, green, blue = _read_levels(words[1:4])
                colors[int(words[0])] = (red, green, blue)
    return (_blended(blend, states) | colors) if blend else colors


def _read_levels(words: list[str]) -> list[int]:
    return [read_number(word, 0, 255, "a colour") for word in words]


def _blended(ends: list[int], states: int) -> dict[int, StateColor]:
    """Return a gradient over the live states, between the two RGB colours in `ends`."""
    colors = {}
    for state in range(1, states):
        share = (state - 1) / max(states - 2, 1)
        red, green, blue = (round(ends[n] + (ends[n + 3] - ends[n]) * share) for n in range(3))
        colors[state] = (red, green, blue)
    return colors

"""Reading a pattern in any format. The content tells which: names such as .lif say nothing."""

import re

from termgrid.base import InputError, quoted
from termgrid.files.decoding import decode
from termgrid.files.excerpt import Excerpt, is_title
from termgrid.files.extraction.unwrap import unwrap
from termgrid.life.field import Field
from termgrid.life.formats.comments import leading_rule
from termgrid.life.formats.coordinates import Axes, starts_with_pair
from termgrid.life.formats.headerless.reader import (
    is_headerless_line,
    read_headerless,
    read_literal_pairs,
)
from termgrid.life.formats.lif import read_life_105, read_life_106
from termgrid.life.formats.macrocell import read_macrocell
from termgrid.life.formats.mcell import is_mcell, read_mcell
from termgrid.life.formats.pattern import BATCH, Origin, Pattern
from termgrid.life.formats.posts import first_pattern, split_off_rule
from termgrid.life.formats.rle import find_rle, read_rle
from termgrid.life.seeds import is_bundled

_ZIP_MARK = b"PK\x03\x04"
_MARKED_FORMATS = {
    r"\[M2\]": read_macrocell,
    r"(?i:#Life 1\.06)": read_life_106,
    r"(?i:#Life 1\.05)|#P[-+0-9 \t,]*$": read_life_105,
}
_SIGN_OF_A_FORMAT = re.compile(r"(?i)\s*+(?:!|#[a-z]\b|#life|#cxrle|x\s*=\s*[0-9]+\s*,)")
_RUNS = re.compile(r"[0-9bo.A$\s]*[$!].*|[0-9bo\s]+")

# What the settings beside a grid, in a program or in data, may be called.
_NAMES = ("name", "title")
_RULES = ("rule", "rules", "rulestring", "rule_string")
_BIRTHS = ("birth", "born")
_SURVIVALS = ("survival", "survive")


def read_pattern(
    content: str | bytes, field: Field | None = None, axes: Axes | None = None
) -> Pattern:
    """Read any format. A typed grid that names no field is taken to be drawn for `field`.

    `axes` gives the order within bare pairs of coordinates, which is otherwise guessed.
    """
    if isinstance(content, bytes) and content.startswith(_ZIP_MARK):
        return read_zip(content)
    return parse_pattern(decode(content), field, axes)


def parse_pattern(decoded: str, field: Field | None = None, axes: Axes | None = None) -> Pattern:
    """Parse text in any supported Life format into a `Pattern`, detecting the format.

    `field` is the grid that a bare drawing is assumed to be for. `axes` gives the order within bare
    pairs of coordinates, which is otherwise guessed.
    """
    text, rule_name, rule_text = split_off_rule(decoded)
    if rule_name and not text.strip():
        raise InputError("is a rule, and no pattern; give it with --rule, or the key R")
    unwrapped = unwrap(text, _is_content)
    excerpt, notes = first_pattern(unwrapped.excerpt)
    with unwrapped.in_file_lines():
        if unwrapped.pairs:
            pattern = read_literal_pairs(unwrapped, field, axes)
        else:
            pattern = _read_plain(excerpt, field, axes)
    if unwrapped.lines:  # the rows were rewritten, so places in them are not the file's
        pattern.state_places.clear()
    _take_settings(unwrapped.settings, pattern)
    if rule_name.lower() == pattern.rule.lower():
        pattern.rule_text = rule_text
    elif rule_name:
        notes.append(f"left out the @RULE {quoted(rule_name)}, which the pattern does not name")
    if is_bundled(decoded):
        pattern.origin = Origin.BUNDLED
    pattern.notes[:0] = unwrapped.notes() + notes
    return pattern


def read_zip(content: bytes, member: str = "") -> Pattern:
    """Read the pattern called `member` in a zip file, or else the first, with any rule it names."""
    from termgrid.life.formats.archive import Archive  # zipfile is slow to import

    archive = Archive(content)
    name, data, notes = archive.pattern(member)
    try:
        pattern = parse_pattern(decode(data))
    except InputError as error:
        raise InputError(f"{quoted(name)}: {error}") from None
    pattern.name = pattern.name or name
    pattern.rule_text = pattern.rule_text or archive.rule_text(pattern.rule)
    pattern.has_unread_text = True
    pattern.notes += notes
    return pattern


def _read_plain(whole: Excerpt, field: Field | None, axes: Axes | None) -> Pattern:
    """Read a pattern that has been taken out of any code, data or post around it."""
    text = whole.text
    if is_mcell(text):
        return read_mcell(whole)
    if (start := find_rle(text)) is not None:
        return read_rle(whole, start)
    for mark, read in _MARKED_FORMATS.items():
        if re.search(rf"(?m)^[ \t]*+(?:{mark})", text[:BATCH]):
            excerpt = whole.trimmed(_is_prose)
            pattern = read(excerpt)
            pattern.notes += excerpt.notes()
            return pattern
    return read_headerless(whole, field, axes)


def _is_content(line: str) -> bool:
    """Return whether a line could be part of a pattern, in any format."""
    start = line[:1000]
    has_format = _SIGN_OF_A_FORMAT.match(start) or _RUNS.fullmatch(start)
    return bool(has_format) or is_headerless_line(start)


def _is_prose(line: str) -> bool:
    is_content = line.startswith(("#", "[M2]")) or starts_with_pair(line)
    return not is_content and is_title(line, ".*$Oo-+0123456789")


def _take_settings(settings: dict[str, str], pattern: Pattern) -> None:
    """Move a name and a rule from `settings` into `pattern`, unless it has its own.

    `settings` has the variables or keys that were found beside a grid in source code or data.
    """
    if name := _first(_NAMES, settings):
        pattern.name = pattern.name or settings[name]
        del settings[name]
    if pattern.rule or pattern.surface:
        return
    birth = _first(_BIRTHS, settings)
    survival = _first(_SURVIVALS, settings)
    if birth and survival and re.fullmatch(r"[0-8,\s]+", settings[birth] + settings[survival]):
        born, survive = (re.sub(r"\D", "", settings.pop(key)) for key in (birth, survival))
        pattern.rule = f"B{born}/S{survive}"
    elif rule := _first(_RULES, settings):
        spelling = settings.pop(rule)
        pattern.set_rule(leading_rule(spelling) or spelling)
    if pattern.rule:
        pattern.notes.append(f"took the rule {pattern.rule!r} from beside the grid")


def _first(keys: tuple[str, ...], settings: dict[str, str]) -> str | None:
    """Return the first of the keys that has a value."""
    return next((key for key in keys if settings.get(key)), None)

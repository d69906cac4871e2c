"""The patterns of an installed Golly: its Life Lexicon's entries, and its files."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from termgrid.files.source import errors_named, read_bytes
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.reader import read_pattern
from termgrid.life.golly.places import golly_folders

_CREDIT = "From the Life Lexicon, by Stephen A. Silver, Dave Greene and David Bell (CC BY-SA 3.0)."
_SUFFIXES = (".rle", ".mc", ".lif", ".mcl", ".cells", ".gz", ".zip")
_ENTRY = re.compile(r"<p><a name=[^>]*>:</a><b>(.*?)</b>")
_DIAGRAM = re.compile(r'(?s)<center>.*?"lexpatt:">(.*?)</a>.*?</center>')
_ALIAS = re.compile(r"\s*= <a [^>]*>(.*?)</a>")


class GollyPattern(NamedTuple):
    name: str
    stem: str  # the name without any suffix
    description: str
    read: Callable[[], Pattern]


def golly_patterns() -> list[GollyPattern]:
    """Return the Lexicon entries that have a diagram, and then the pattern files, by name."""
    return _patterns_in(tuple(golly_folders("Help/Lexicon")[:1]), tuple(golly_folders("Patterns")))


@lru_cache(maxsize=1)
def _patterns_in(lexicons: tuple[Path, ...], folders: tuple[Path, ...]) -> list[GollyPattern]:
    found = [entry for lexicon in lexicons for entry in _lexicon(lexicon)]
    for folder in folders:
        for path in sorted(path for path in folder.rglob("*") if path.suffix in _SUFFIXES):
            stem = Path(path.name.removesuffix(".gz")).stem
            place = f"From Golly's {path.parent.relative_to(folder.parent)}."
            found.append(GollyPattern(path.name, stem, place, partial(_read_file, path)))
    return found


def _read_file(path: Path) -> Pattern:
    with errors_named(str(path)):
        pattern = read_pattern(read_bytes(str(path))[1])
    pattern.name = pattern.name or path.name
    return pattern


def _lexicon(folder: Path) -> Iterator[GollyPattern]:
    bodies: dict[str, str] = {}
    for page in sorted(folder.glob("lex_?.htm")):
        with suppress(OSError):
            _, *parts = _ENTRY.split(page.read_text("utf-8", "replace").rpartition("<hr>")[0])
            bodies.update(zip(map(_text_of, parts[0::2]), parts[1::2], strict=True))
    for name, body in bodies.items():
        alias = _ALIAS.match(body)
        title = _text_of(alias[1]) if alias else name
        if '"lexpatt:"' in bodies.get(title, ""):
            read = partial(_read_entry, title, bodies[title])
            yield GollyPattern(name, name, "From the Life Lexicon.", read)


def _read_entry(name: str, body: str) -> Pattern:
    """Return an entry's first diagram, with its text and the Lexicon's credit as comments."""
    diagrams = _DIAGRAM.findall(body)
    pattern = read_pattern(f"!Name: {name}\n" + "\n".join("".join(diagrams[:1]).split()))
    paragraphs = map(_text_of, _DIAGRAM.sub("<p>", body).split("<p>"))
    for paragraph in (*filter(None, paragraphs), _CREDIT):
        pattern.add_comment(paragraph)
    if len(diagrams) > 1:
        pattern.notes.append(f"this is the first of the entry's {len(diagrams)} diagrams")
    return pattern


def _text_of(markup: str) -> str:
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())

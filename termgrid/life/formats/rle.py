"""Reading run-length encoding, a batch at a time in numpy."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from termgrid.errors import InputError, quoted
from termgrid.inputs.titles import Excerpt
from termgrid.life.box import Box
from termgrid.life.formats.comments import read_hash_comments
from termgrid.life.formats.pattern import BATCH, MAX_SPAN, Pattern
from termgrid.life.formats.states import alive_states, refuse_state
from termgrid.life.shapes.builder import ShapeBuilder, check_cell_count
from termgrid.life.shapes.shape import Indices, Shape

# A rule may have spaces around its slash, and a comma in its field: `B3 / S23:T80, 25`.
_VALUE = r"[0-9]++(?![^\s,]|[ \t]+/)|(?:[ \t]*+[/:][ \t]*+|,[ \t]*+(?=[0-9])|[^\s,])++"
_SETTING = re.compile(rf"(?i)([a-z]++)[ \t]*=[ \t]*({_VALUE})?")
_HEADER = re.compile(rf"(?im)^[ \t]*+(?=(?:x|rule)[ \t]*=)(?:{_SETTING.pattern[4:]}[ \t,]*+)++")
_COMMENTS_AFTER = re.compile(r"(?:\s*+#.*)*+")
_DRAWING = re.compile(
    r"\s*+(?:[01 ,\t]++\n\s*+[01][01,\s]*+|[.Oo* \t]++\n\s*+[.Oo*][.Oo*\s]*+!?\s*+)"
)
_COMMENT = re.compile(r"(?m)^[ \t]*+#.*")
_BARE_LINE = re.compile(r"(?m)^[0-9bo.A$ \t]*+(?:!|$)")
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"  # states 1 to 24
_PREFIXES = "pqrstuvwxy"  # before a letter, a higher state; alone, alive
_RUNS_A_BATCH = 1 << 16  # small enough to stay in the cache
_LONGEST_COUNT = 18


def find_rle(text: str) -> int | None:
    """Where the header, or failing that the cells, begin; None if this is not RLE."""
    head = text[: 4 * BATCH]
    if header := _HEADER.search(head):
        return None if _DRAWING.fullmatch(head, header.end()) else header.start()
    for line in _BARE_LINE.finditer(head):
        if re.search(r"[0-9][bo]|[boA]\s*[$!]|\$[0-9]*[boA]", line[0]) and re.search(
            "[oA]", line[0]
        ):
            start = _first_bare_line(head, line.start())
            return None if _DRAWING.fullmatch(head, start) else start
    return None


def _first_bare_line(text: str, start: int) -> int:
    """Lines before the one that gave the format away may belong to it too."""
    while start and _BARE_LINE.match(
        text, previous := text.rfind("\n", 0, start - 1) + 1, start - 1
    ):
        if text[previous] == "!":
            break
        start = previous
    return start


def read_rle(text: str, start: int) -> Pattern:
    pattern = Pattern(Shape())
    header = _HEADER.match(text, start)
    end = header.end() if header else start
    comments = _COMMENTS_AFTER.match(text, end)
    corner = read_hash_comments(text[:start] + (comments[0] if comments else ""), pattern)
    pattern.notes += Excerpt(text[:start]).trimmed(lambda _: True, comment="#").notes()
    settings = {name.lower(): value for name, value in _SETTING.findall(text, start, end)}
    pattern.rule = settings.get("rule") or settings.get("rules") or pattern.rule
    body, closing, _ = _COMMENT.sub("", " " * (end - start) + text[end:]).partition("!")
    shape = _read_cells(*_checked(Excerpt(body, text.count("\n", 0, start) + 1), pattern.rule))
    bounds = shape.bounds() or Box(0, 0, 0, 0)
    width, height = (_declared(settings.get(name, "")) for name in "xy")
    if not closing and bounds.bottom < height:
        pattern.notes.append(
            f"it has {bounds.bottom} of {height} rows and no !, so it may be cut off"
        )
    middle = Box.centered(max(width, bounds.right), max(height, bounds.bottom))
    pattern.shape = shape.moved(*corner or middle[:2])
    return pattern


def _declared(size: str) -> int:
    return int(size) if re.fullmatch("[0-9]{1,18}", size) else 0


def _checked(excerpt: Excerpt, rule: str) -> tuple[bytes, str]:
    """The runs without white space, and the tags that are alive."""
    text = excerpt.text
    if "O" in text and not re.search("[a-zAC-NP-Z]", text):
        text = text.lower()  # typed in capitals
    states = {state: _LETTERS[state - 1] for state in range(1, len(_LETTERS) + 1)}
    living, allowed = alive_states(rule)
    known = "".join(states[state] for state in allowed)
    if stray := re.search(rf"[^0-9\s$.bo{_PREFIXES}{known}]", text):
        if stray[0] in _LETTERS and not re.match(r".[ac-nz]|.\w* ", text[stray.start() :][:20]):
            raise excerpt.error_at(stray.start(), refuse_state(_LETTERS.index(stray[0]) + 1, rule))
        cause = f"{quoted(stray[0])} does not belong in RLE; cells are b and o, and ! ends them"
        raise excerpt.error_at(stray.start(), cause)
    if "A" in text and (high := re.search(f"[{_PREFIXES}][{known}]", text)):
        raise excerpt.error_at(high.start(), refuse_state(len(_LETTERS) + 1, rule))
    runs = text.encode("ascii", "ignore").translate(None, bytes(range(ord(" ") + 1)))
    return runs.rstrip(b"0123456789"), "o" + _PREFIXES + "".join(states[state] for state in living)


def _read_cells(runs: bytes, alive_tags: str) -> Shape:
    is_alive = np.zeros(256, bool)
    is_alive[list(alive_tags.encode())] = True
    if len(runs) > 8 * BATCH:  # counting is much quicker than building, so refuse first
        check_cell_count(
            sum(counts[is_alive[tags]].sum(dtype=float) for tags, counts in _batches(runs))
        )
    builder, x, y, span = ShapeBuilder(), 0, 0, 0.0
    for tags, counts in _batches(runs):
        span += counts.sum(dtype=float)
        alive, ends_row = is_alive[tags], tags == ord("$")
        check_cell_count(counts[alive].sum(dtype=float))
        if span > MAX_SPAN:
            raise InputError("the runs reach further than 2^61 cells, the limit; use macrocell")
        ys = y + np.where(ends_row, counts, 0).cumsum()
        travelled = x + np.where(ends_row, 0, counts).cumsum()
        ends = travelled - np.maximum.accumulate(np.where(ends_row, travelled, 0))
        builder.add_runs((ends - counts)[alive], ys[alive], counts[alive])
        x, y = int(ends[-1]), int(ys[-1])
    return builder.shape()


def _batches(runs: bytes) -> Iterator[tuple[NDArray[np.uint8], Indices]]:
    """Tags and their counts."""
    start = 0
    while tag := re.compile(b"[^0-9]").search(
        runs, min(start + _RUNS_A_BATCH, max(len(runs) - 1, start))
    ):
        chars = np.frombuffer(runs, np.uint8, tag.end() - start, start)
        start = tag.end()
        (places,) = (chars - ord("0") > 9).nonzero()
        digits = np.diff(places, prepend=-1) - 1
        if digits.max() > _LONGEST_COUNT:
            raise InputError(f"a count has over {_LONGEST_COUNT} digits; the file must be damaged")
        counts = np.zeros(len(places), np.int64)
        for place in range(int(digits.max())):
            (longer,) = (digits > place).nonzero()
            counts[longer] += (chars[places[longer] - 1 - place] - ord("0")).astype(
                np.int64
            ) * 10**place
        yield chars[places], np.maximum(counts, 1)

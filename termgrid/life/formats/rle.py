"""Reading RLE: recognising it, parsing its header, and checking its tags for `runs.py`."""

import re

from termgrid.base import NO_BOX, Box, InputError, quoted
from termgrid.files.excerpt import Excerpt
from termgrid.life.field import Field
from termgrid.life.formats.comments import read_hash_comments
from termgrid.life.formats.pattern import BATCH, Pattern
from termgrid.life.formats.runs import shape_from_runs
from termgrid.life.formats.states import LETTERS, PREFIXES, is_triangular, state_tag, states_of
from termgrid.life.rules.definition import MAX_STATES
from termgrid.life.shapes.shape import Shape

# A rule may have spaces around its slash, and a comma in its field: `B3 / S23:T80, 25`.
_VALUE = (
    r"R[0-9]++,C\S++|[0-9]++(?:,[0-9]++){4}\S*+"  # Larger than Life
    r"|[0-9]++(?![^\s,]|[ \t]+/)|(?:[ \t]*+[/:][ \t]*+|,[ \t]*+(?=[0-9])|[^\s,])++"
)
_SETTING = rf"([A-Za-z]++)[ \t]*=[ \t]*({_VALUE})?"
_HEADER = re.compile(rf"(?im)^[ \t]*+(?=(?:x|rule)[ \t]*=)(?:{_SETTING}[ \t,]*+)++")
_COMMENTS_AFTER = re.compile(r"(?:\s*+#.*)*+")
# A grid that has an RLE header above it, or happens to use the same letters.
_DRAWING = re.compile(
    r"\s*+(?:[01 ,\t]++\n\s*+[01][01,\s]*+|[.Oo* \t]++\n\s*+[.Oo*][.Oo*\s]*+!?\s*+)"
)
_COMMENT = re.compile(r"(?m)^[ \t]*+#.*")
_LINE_OF_RUNS = re.compile(r"(?m)^[0-9bo.A$ \t]*+(?:!|$)")
_SIGN_OF_RUNS = re.compile(r"[0-9][bo]|[boA]\s*[$!]|\$[0-9]*[boA]")
_INVALID_CHAR = re.compile(rf"[^0-9\s$.bo{PREFIXES}{LETTERS}]")
_PAST_THE_LAST_STATE = re.compile(r"y\s*+[P-X]")
_SPACE_AND_CONTROLS = bytes(range(ord(" ") + 1))


def find_rle(text: str) -> int | None:
    """Return where the header, or failing that the cells, begin; None if this is not RLE."""
    head = text[: 4 * BATCH]
    if header := _HEADER.search(head):
        return None if _DRAWING.fullmatch(head, header.end()) else header.start()
    for line in _LINE_OF_RUNS.finditer(head):
        if _SIGN_OF_RUNS.search(line[0]) and ("o" in line[0] or "A" in line[0]):
            start = _first_line_of_runs(head, line.start())
            return None if _DRAWING.fullmatch(head, start) else start
    return None


def _first_line_of_runs(text: str, start: int) -> int:
    """Go back from the line that was recognised as RLE to the first that may belong with it."""
    while start:
        previous = text.rfind("\n", 0, start - 1) + 1
        if text[previous] == "!" or not _LINE_OF_RUNS.match(text, previous, start - 1):
            break
        start = previous
    return start


def read_rle(whole: Excerpt, start: int) -> Pattern:
    """Read RLE that begins at `start`, as `find_rle` gives it, and place it as Golly does."""
    text = whole.text
    pattern = Pattern(Shape())
    header = _HEADER.match(text, start)
    end = header.end() if header else start
    below_header = _COMMENTS_AFTER.match(text, end)
    comments = below_header[0] if below_header else ""
    corner = read_hash_comments(text[:start] + comments, pattern)
    preamble = whole._replace(text=text[:start])
    pattern.notes += preamble.trimmed(lambda _: True, comment="#").notes()
    settings = {name.lower(): value for name, value in re.findall(_SETTING, text[start:end])}
    if spelling := settings.get("rule") or settings.get("rules"):
        pattern.set_rule(spelling)
    blanked_header = " " * (end - start)  # so that an error's column is the file's
    uncommented, comment_count = _COMMENT.subn("", blanked_header + text[end:])
    body, closing, tail = uncommented.partition("!")
    pattern.has_unread_text |= bool(tail.strip()) or comment_count > len(_COMMENT.findall(comments))
    first_line = text.count("\n", 0, start) + whole.first_line
    shape = _read_cells(Excerpt(body, first_line), pattern)
    bounds = shape.bounds() or NO_BOX
    width, height = (_declared(settings.get(name, "")) for name in "xy")
    if not closing and bounds.bottom < height:
        note = f"it has {bounds.bottom} of {height} rows and no !, so it may be cut off"
        pattern.notes.append(note)
    place = Box.centered(max(width, bounds.right), max(height, bounds.bottom))
    if is_triangular(pattern.rule):  # Golly starts at (0, 0), and an odd move would flip each cell
        place = place.moved((place.left + place.top) % 2, 0)
    if field := _bounded_field(pattern):
        fits = 0 < width <= field.box.width and 0 < height <= field.box.height
        place = Box.centered(width, height) if fits else Box.centered(field.width, field.height)
        if not header:
            place = Box(0, 0, bounds.right, bounds.bottom)
        if corner and not text[:start].lstrip().startswith("#CXRLE"):
            pattern.notes.append("left out Pos, as Golly does when #CXRLE is not the first line")
            corner = None
    pattern.shape = shape.moved(*(corner or (place.left, place.top)))
    return pattern


def _bounded_field(pattern: Pattern) -> Field | None:
    """Return the field that the file names, or None if it is absent, invalid or the plane.

    On such a bounded field, the cells must be placed exactly as Golly places them.
    """
    try:
        field = pattern.named_field()
    except InputError:
        return None  # it is refused on opening, unless another field is chosen
    return field if field and not field.is_plane else None


def _declared(size: str) -> int:
    """Return the width or height from an RLE header as an integer, or 0 if it is not valid."""
    return int(size) if re.fullmatch("[0-9]{1,18}", size) else 0


def _read_cells(excerpt: Excerpt, pattern: Pattern) -> Shape:
    """Read runs of any state, and record in `pattern` where each state above 1 first occurs."""
    text = excerpt.text
    if "O" in text and not re.search("[a-zAC-NP-Z]", text) and states_of(pattern.rule) == 2:
        text = text.lower()  # typed in capitals
    if invalid := _INVALID_CHAR.search(text):
        place = invalid.start()
        if invalid[0].islower() and text[place - 1 : place].isupper():
            place -= 1  # the capital starts a word, and is not a state
        cause = f"{quoted(text[place])} does not belong in RLE; cells are b and o, and ! ends them"
        raise excerpt.error_at(place, cause)
    if high := _PAST_THE_LAST_STATE.search(text):
        raise excerpt.error_at(high.start(), f"no rule has a state past {MAX_STATES - 1}, or yO")
    runs = text.encode("ascii", "ignore").translate(None, _SPACE_AND_CONTROLS)
    shape = shape_from_runs(runs.rstrip(b"0123456789"))
    for state in shape.states_used() - {0, 1}:
        tag = state_tag(state)
        if first := re.search(f"{tag}(?<![{PREFIXES}]{tag})", text):
            error = excerpt.error_at(first.start(), "")
            pattern.state_places[state] = error.line, error.column
    return shape

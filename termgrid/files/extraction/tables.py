"""Converting spreadsheet and data frame exports (CSV, TSV) to plain rows."""

import re
from collections import Counter

from termgrid.files.extraction.cells import digits_of

_SNIFF_LENGTH = 20_000
_PLAIN_DIGITS = {ord("\uff10") + digit: str(digit) for digit in range(10)}  # from full-width
_TRUTHS = {"false": "0", "true": "1"}
_VALUE = r"(?:true|false|-?[0-9]++(?:\.[0-9]++)?(?:e[-+][0-9]{2})?)"
_SPELT_OUT = re.compile(r"(?i)true|false|[0-9]\.0|e[-+]")
_GAP = r'[ \t,;"]'
_ROW_OF_VALUES = re.compile(rf"(?im)^(?=.*[ \t,;]){_GAP}*+(?:{_VALUE}(?:{_GAP}++|$))++$")
_DATA_FRAME = re.compile(r'(?m)^ *+(?:"?[01]"?|"")?[ \t,;]*+(?<=[ \t,;])\S')  # a header line
_SEARCHED_FOR_A_HEADER = 500  # characters; a title may precede the header
_CELL = r'"?(?:[01](?:\.0)?|true|false|[^\s0-9,;"])?"?'
_ROW_OF_CELLS = re.compile(rf"(?i) *+{_CELL}(?:(?: ++|[\t,;] *+){_CELL}){{2,}}+")
_MIN_LABELS = 3  # 0 and 1 alone may be cells


def plain_table(text: str, notes: list[str]) -> str:
    """Convert a table's values to digits and drop its header and index, keeping line numbers."""
    if not text.isascii():
        text = text.translate(_PLAIN_DIGITS)
    text = _without_labels(text, notes)
    return _with_commas(_with_digits(text, notes))


def _with_digits(text: str, notes: list[str]) -> str:
    """Rewrite rows without brackets, such as `TRUE,,FALSE` or `1.0 0.0`, in whole numbers."""

    def plain(row: re.Match[str]) -> str:
        line = row[0].lower().replace('"', "")
        values = set(re.findall(_VALUE, line))
        digits = {value: _TRUTHS.get(value) or digits_of(value) or "" for value in values}
        if not all(digits.values()) or not _SPELT_OUT.search(line):
            return row[0]
        return re.sub(" +", " ", re.sub(_VALUE, lambda value: digits[value[0]], line)).strip(" ")

    redrawn = _ROW_OF_VALUES.sub(plain, text) if _SPELT_OUT.search(text[:_SNIFF_LENGTH]) else text
    if redrawn != text:
        notes.append("read values such as true and 1.0 as whole numbers")
    return redrawn


def _with_commas(text: str) -> str:
    """Replace tabs with commas if the text is a tab-separated table whose dead cells are empty."""
    rows = [line for line in text[:_SNIFF_LENGTH].split("\n") if "\t" in line]
    cells = Counter(cell.strip('"') for row in rows for cell in row.split("\t") if cell.strip())
    marks = [cell for cell in cells if len(set(cell) - {" "}) == 1]  # and not a title or a typo
    is_table = len(marks) == 1 and len(marks[0]) == 1 and 2 * cells[marks[0]] > cells.total()
    return text.replace("\t", ",") if is_table else text


def _without_labels(text: str, notes: list[str]) -> str:
    """Leave out a data frame's header and index, which number its columns and its rows.

    to_csv()    index=False    header=False    print()
    ,0,1,2      0,1,2          0,0,1,0            0  1  2
    0,0,1,0     0,1,0          1,0,0,1         0  0  1  0
    """
    if not (start := _DATA_FRAME.search(text, 0, _SEARCHED_FOR_A_HEADER)):
        return text
    above = text[: start.start()]
    lines = [line for line in text[len(above) :].split("\n") if line.strip(" ")]
    separator = next((mark for mark in "\t;," if mark in lines[0]), None)
    labels = [label.strip('" ') for label in lines[0].rstrip(separator).split(separator)]
    has_corner = not labels[0] and all(labels[1:])
    min_count = 2 if has_corner else _MIN_LABELS
    has_header = _is_numbering(labels[1:] if has_corner else labels, min_count)
    rows = lines[1:] if has_header or has_corner else lines
    split_rows = [[*row.split(separator, 1), "", ""] for row in rows if row.strip(" \t,;")]
    has_index = _is_numbering([row[0] for row in split_rows], min_count)
    if has_index:
        rows = [row[1] for row in split_rows]
    is_grid = bool(rows) and all(map(_ROW_OF_CELLS.fullmatch, rows))
    if not ((has_index and has_corner) or ((has_index or has_header) and is_grid)):
        return text
    labelled = {"header": has_header or has_corner, "index": has_index}
    parts = [name for name, is_there in labelled.items() if is_there]
    notes.append(f"left out the table's {' and '.join(parts)}")
    if labelled["header"]:
        # Keep column names such as x and y, which the parser may need.
        header = "" if is_grid or has_header else ",".join(labels[1:])
        rows = [header, *rows]
    return above + "\n".join([*rows, ""])


def _is_numbering(labels: list[str], min_count: int) -> bool:
    """Return whether there are at least `min_count` labels, and they count up from 0 or 1."""
    first = 1 if labels and labels[0].strip('" ') == "1" else 0
    are_next = (label.strip('" ') == str(number) for number, label in enumerate(labels, first))
    return len(labels) >= min_count and all(are_next)

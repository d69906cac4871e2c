"""The tokenizer for terminal output: text, control characters and escape sequences.

A token is a string: a plain `str` is printable text, and a `Code` is anything else. Joining the
tokens reproduces the output.
"""

import re
from collections.abc import Iterator

_MAX_STRING = 2**24  # characters, in a string sequence such as a picture or a window title
_MAX_NUMBER = 65535
_MAX_CACHED_CODES = 50_000
_MAX_CACHED_LENGTH = 50
_BATCH = 2**16  # characters

_CSI_BODY = r"\[[0-?]{0,1000}+[ -/]{0,10}+"
_STOPS = r"\a\x18\x1a\x1b"  # BEL may end a string, and CAN and SUB cancel it
_TITLE_BODY = rf"k[^{_STOPS}\n]{{0,1000}}+"
_STRING_BODY = rf"(?:[\]PX^_][^{_STOPS}]{{0,{_MAX_STRING}}}+|{_TITLE_BODY})"
_UNTERMINATED = rf"[\]PX^_][^{_STOPS}\n]{{0,1000}}+"  # this loses no more than the rest of a line
_ESCAPE_SEQUENCE = (
    rf"\x1b(?:{_CSI_BODY}[@-~]?|{_STRING_BODY}(?:\a|\x1b\\)|{_UNTERMINATED}|[ -/]{{0,10}}+[0-~]?)"
)
_ESCAPE = re.compile(_ESCAPE_SEQUENCE)
# Starting with a character class lets the search skip text quickly.
_CODE = re.compile(rf"([\0-\x1f\x7f-\x9f](?:(?<=\x1b){_ESCAPE_SEQUENCE[4:]})?)")
_UNFINISHED = re.compile(rf"\x1b(?:{_CSI_BODY}|{_STRING_BODY}\x1b?|[ -/]{{0,10}}+)")
_CSI = re.compile(r"\x1b\[([<=>?]?)([0-9;:]*)([ -/]*[@-~])")

# The standard mnemonics. Codes with the same effect share a mnemonic.
_NAMES = {"\b": "BS", "\t": "HT", "\n": "LF", "\v": "LF", "\f": "FF", "\r": "CR"}
_NAMES |= {"\x1bD": "IND", "\x1bE": "NEL", "\x1bM": "RI", "\x1bc": "RIS"}
_NAMES |= {"\x1b7": "DECSC", "\x1b8": "DECRC", "\x1b[s": "DECSC", "\x1b[u": "DECRC"}
_CSI_NAMES = {"A": "CUU", "B": "CUD", "C": "CUF", "D": "CUB", "E": "CNL", "F": "CPL", "G": "CHA"}
_CSI_NAMES |= {"H": "CUP", "f": "CUP", "d": "VPA", "J": "ED", "K": "EL", "L": "IL", "M": "DL"}
_CSI_NAMES |= {"P": "DCH", "X": "ECH", "@": "ICH", "S": "SU", "T": "SD", "b": "REP", "m": "SGR"}
_CSI_NAMES |= {"r": "DECSTBM", "t": "XTWINOPS", "?h": "DECSET", "?l": "DECRST"}
_CSI_NAMES |= {"?c": "DA", "<M": "MOUSE", "<m": "MOUSE"}  # these come from a terminal


class Code(str):
    """A control character or an escape sequence.

    `name` is its mnemonic, such as "CUP", or else "OTHER". A CUP to the top left is "HOME", a CHA
    to the first column is "CR", and an EL of the whole line is "EL2". A sequence that is truncated,
    or that emulators disagree on, is "IGNORED". `first` and `second` are the first two of its
    `numbers`, and default to 0.
    """

    __match_args__ = ("name", "first", "second")

    def __init__(self, _text: str) -> None:
        self.parameters = ""
        self.name = _NAMES.get(self) or _name_of_other(self)
        if self not in _NAMES and (csi := _CSI.fullmatch(self)):
            self.parameters = csi[2]
            self.name = _CSI_NAMES.get(csi[1] + csi[3], "OTHER")
        digits = (each.partition(":")[0] for each in self.parameters.split(";"))
        self.numbers = tuple(min(int(each or 0), _MAX_NUMBER) for each in digits)
        self.first, self.second = (*self.numbers, 0)[:2]
        if self.name == "CUP" and max(self.first, self.second) <= 1:
            self.name = "HOME"
        elif self.name == "CHA" and self.first <= 1:
            self.name = "CR"
        elif self.name == "EL" and self.first == 2:
            self.name = "EL2"


def _name_of_other(code: str) -> str:
    if code[0] != "\x1b":
        return "OTHER" if code < "\x7f" else "IGNORED"
    if code[1:2] == "k" or _UNFINISHED.fullmatch(code):
        return "IGNORED"
    if code[1] == "]":
        return "OSC"
    return "IGNORED" if code[-1] == "\a" else "OTHER"  # in Ghostty, BEL ends only an OSC


class _CodeCache(dict[str, Code]):
    """Parses each distinct code once."""

    def __missing__(self, text: str) -> Code:
        if len(self) >= _MAX_CACHED_CODES:
            self.clear()
        code = Code(text)
        if len(text) <= _MAX_CACHED_LENGTH:
            self[text] = code
        return code


_codes = _CodeCache()


def tokens_of(output: str) -> list[str]:
    """Tokenize output that does not end in the middle of an escape sequence."""
    parts = _CODE.split(output)
    parts[1::2] = map(_codes.__getitem__, parts[1::2])
    return list(filter(None, parts))


def codes_in(output: str) -> list[Code]:
    """Return only the escape sequences in `output`. This is faster than `tokens_of`."""
    return list(map(_codes.__getitem__, _ESCAPE.findall(output))) if "\x1b" in output else []


def without_escapes(output: str) -> str:
    return _ESCAPE.sub("", output) if "\x1b" in output else output


class Tokenizer:
    """An incremental tokenizer, which buffers an incomplete escape sequence between chunks."""

    def __init__(self) -> None:
        self.held = ""

    def complete(self, piece: str, is_last: bool = False) -> str:
        """Add a chunk, and return the buffered output up to any incomplete escape sequence."""
        output = self.held + piece
        end = len(output) if is_last else _start_of_unfinished(output)
        self.held = output[end:]
        return output[:end]

    def batches(self, piece: str, is_last: bool = False) -> Iterator[list[str]]:
        """Add a chunk, and yield the complete tokens in lists of bounded length."""
        for start in range(0, len(piece), _BATCH):
            yield tokens_of(self.complete(piece[start : start + _BATCH]))
        if is_last and self.held:
            yield tokens_of(self.complete("", is_last=True))


def _start_of_unfinished(output: str) -> int:
    """Return the index of a trailing incomplete escape sequence, or else `len(output)`."""
    last = output.rfind("\x1b")
    # A final ESC may be the first half of the terminator of a string that began earlier.
    before = output.rfind("\x1b", 0, last) if output.endswith("\x1b") else -1
    for start in before, last:
        if start >= 0 and _UNFINISHED.fullmatch(output, start):
            return start
    return len(output)

"""Splitting piped text at clear-screen sequences, until another vertical cursor move occurs."""

from collections.abc import Iterator
from copy import copy
from itertools import islice

from termgrid.base.escapes import Code, Tokenizer, codes_in, tokens_of, without_escapes
from termgrid.vt.cutter import WHOLE_SCREEN_MODES
from termgrid.vt.redraws import clear_after_home

_MOVES = frozenset(["HOME", "CUP", "VPA", "CUU", "CUD", "CPL", "IND", "RI", "DECSC", "DECRC"])
_MOVES |= {"ED", "IL", "DL", "SU", "SD", "DECSTBM", "RIS"}
_IN_LINE = frozenset(["SGR", "EL", "EL2", "CUF", "CUB", "CHA", "CR"])
_MAX_RECENT = 2**18  # characters


def moves_between_lines(code: Code) -> bool:
    if code.name in ("DECSET", "DECRST"):
        return not WHOLE_SCREEN_MODES.isdisjoint(code.numbers)
    return code.name in _MOVES or (code.name == "CNL" and code.first > 1)


class ClearFinder:
    """Splits streamed text at clear-screen escape sequences.

    Unless `keeps_moves` is set, it strips clears and cursor moves instead of acting on them.
    """

    def __init__(self, keeps_moves: bool) -> None:
        self.recent = ""  # the end of the text since the last clear
        self._keeps_moves = keeps_moves
        self._tokenizer = Tokenizer()
        self._held = ""  # buffered tokens whose meaning depends on the next token

    def read(self, piece: str, is_last: bool) -> tuple[list[str], str]:
        """Return the texts between clears, and the raw output from the first vertical move on.

        The texts use LF line endings, and keep only colour and horizontal-move escape sequences.
        """
        output = self._held + self._tokenizer.complete(piece, is_last)
        self._held = "" if is_last else _ambiguous_end(output)
        output = output.removesuffix(self._held)
        if "\r" in output:  # CR CR LF is what a terminal makes of CR LF
            output = output.replace("\r\r\n", "\n").replace("\r\n", "\n")
        output = output.replace("\f\n", "\f")
        if "\f" in output or not _IN_LINE.issuperset([code.name for code in codes_in(output)]):
            texts, rest = self._split(iter(tokens_of(output)))
        else:
            texts, rest = [output], ""
        self.recent = (self.recent + texts[0] if len(texts) == 1 else texts[-1])[-_MAX_RECENT:]
        return texts, rest and rest + self._held + self._tokenizer.held

    def _split(self, tokens: Iterator[str]) -> tuple[list[str], str]:
        pages: list[list[str]] = [[]]
        for token in tokens:
            match token:
                case Code("NEL") | Code("CNL", 0 | 1):
                    pages[-1].append("\n")
                case Code("FF"):
                    pages.append([])
                case Code() if moves_between_lines(token) and self._keeps_moves:
                    if not self._is_a_clear(token, tokens, pages):
                        return list(map("".join, pages)), "".join([token, *tokens])
                    pages.append([])
                case Code(name) if token[0] == "\x1b" and name not in _IN_LINE:
                    pass
                case _:
                    pages[-1].append(token)
        texts = list(map("".join, pages))
        return texts if self._keeps_moves else ["".join(texts)], ""

    def _is_a_clear(self, code: Code, ahead: Iterator[str], pages: list[list[str]]) -> bool:
        """Return whether `code` starts a screen clear; if so, consume the rest from `ahead`."""
        if code.name != "HOME":
            return code.name == "RIS" or (code.name == "ED" and code.first >= 2)
        page = "".join([self.recent if len(pages) == 1 else "", *pages[-1]])
        rest = clear_after_home(copy(ahead))
        is_blank = not without_escapes(page).strip("\n")
        if rest and not (is_blank and len(pages) > 1):  # right after a clear, text is content
            list(islice(ahead, len(rest)))
        return bool(rest) or is_blank


def _ambiguous_end(output: str) -> str:
    """Return any suffix of `output` that may be an incomplete line ending or clear sequence."""
    match tokens_of(output[-len("\x1b[1;1H") :])[-1:]:
        case [Code("HOME") as home]:
            return home
        case ["\r" | "\f"]:
            return output[len(output.removesuffix("\r").removesuffix("\r").removesuffix("\f")) :]
    return ""

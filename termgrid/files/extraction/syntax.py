"""Parsing JSON, printed numpy arrays and source code into a tree of brackets and strings.

No standard parser reads all these formats, but they nest and quote alike. Nothing is evaluated.
"""

import ast
import re
import warnings
from dataclasses import dataclass, field

_MAX_TOKENS = 600_000
_MAX_DEPTH = 50
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TOKEN = re.compile(
    r"""
      (?P<remark> ^[ \t]*+!.*+ | \#(?!(?<=r\#)").*+ )
    | (?P<comment> //.*+ | /\*(?s:.*?)(?:\*/|\Z) )
    | (?P<index> (?<=\w)(?:\[[\w.*+ ]*+\])++ | (?:\[[\w.]*+\]){1,3}(?=[A-Za-z]) )  # a[0], [5]int
    | (?P<key> (?:"[^"\\\n]{0,80}+"|'[^'\\\n]{0,80}+') [ \t]*+: )
    | (?P<string>
          (?P<quotes>"{3}|'{3}) (?s:.*?) (?P=quotes)
        | (?<=r)\#"[^"]*+"\#  # Rust's raw string
        | "(?:[^"\\]|\\(?s:.))*+" | '(?:[^'\\\n]|\\.)*+' | `[^`]*+`
      )
    | (?P<open> [\[({] )
    | (?P<close> [\])}] )
    | (?P<unclosed> ["`] )
    | (?P<code> (?: [^][(){}"'`\#/\\\n]++ | \\(?s:.) | \n(?![ \t]*+!) )++ | (?s:.) )
    """,
    re.MULTILINE | re.VERBOSE,
)
_LITERAL = "\0"  # placeholder for a string or a bracket in top-level text


@dataclass(slots=True)
class StringLiteral:
    """A quoted string, with its escapes decoded in `value`."""

    line: int
    before: str  # the code since the last string or group
    value: str
    spans_lines: bool


@dataclass(slots=True)
class Group:
    """A pair of brackets and their content. The root of the tree has no bracket."""

    line: int
    before: str
    bracket: str
    items: list["StringLiteral | Group"] = field(default_factory=list)
    tail: str = ""  # the code after the last item; with no items, all that is inside


def parse(text: str) -> tuple[Group, list[str]] | None:
    """Return the syntax tree, and the top-level lines that contain no bracket or string.

    Return None if brackets or quotes are unbalanced, or the token or depth limit is exceeded.
    """
    stack = [Group(1, "", "")]
    line = 1
    code: list[str] = []
    loose: list[str] = []
    for count, token in enumerate(_TOKEN.finditer(text)):
        kind = token.lastgroup
        source = token[0]
        if kind == "unclosed" or count > _MAX_TOKENS or len(stack) > _MAX_DEPTH:
            return None
        if len(stack) == 1:
            loose.append(source if kind in ("code", "remark") else _LITERAL)
        if kind in ("string", "open") or (kind == "close" and len(stack) > 1):
            if not _add(stack, source, line, "".join(code)):
                return None
            code = []
        else:
            code.append(_as_code(kind, source))
        line += source.count("\n")
    stack[0].tail = "".join(code)
    if len(stack) > 1:
        return None
    return stack[0], _untouched_lines("".join(loose))


def _add(stack: list[Group], source: str, line: int, before: str) -> bool:
    """Add a string or a bracket to the tree. Return False for a mismatched closing bracket."""
    if source in _CLOSERS:
        group = Group(line, before, source)
        stack[-1].items.append(group)
        stack.append(group)
    elif source in _CLOSERS.values():
        stack[-1].tail = before
        return _CLOSERS[stack.pop().bracket] == source
    else:
        stack[-1].items.append(StringLiteral(line, before, _unquoted(source), "\n" in source))
    return True


def _as_code(kind: str | None, source: str) -> str:
    """Return a token as plain code: keys lose their quotes, and comments become whitespace."""
    if kind == "key":
        return re.sub(r"\W", "", source) + ":"
    return source if kind == "code" else " " + "\n" * source.count("\n")


def _untouched_lines(loose: str) -> list[str]:
    """Return the lines of top-level text that have no string or bracket on them."""
    # A quote or a bracket among dots is a cell, so such a line counts as plain text.
    drawn = re.findall(rf"(?m)^[ \t]*+([._-]++){_LITERAL}", loose)
    return drawn + re.findall(rf"(?m)^[ \t]*+([^\n{_LITERAL}]++)$", loose)[:_MAX_TOKENS]


def _unquoted(source: str) -> str:
    """Return a string's value, decoding its escapes as JSON's or else as Python's."""
    source = source.strip("#")
    quotes = 3 if len(source) >= 6 and source[:3] in ('"""', "'''") else 1
    inside = source[quotes:-quotes]
    if "\\" not in inside:
        return inside
    try:
        import json  # imported lazily, for a fast start

        return str(json.loads(source)).encode(errors="replace").decode()
    except ValueError:
        pass
    try:
        with warnings.catch_warnings(action="ignore"):  # invalid escape sequence warnings
            value = ast.literal_eval(f'"""{inside} """')
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return inside
    return value[:-1].encode(errors="replace").decode() if isinstance(value, str) else inside

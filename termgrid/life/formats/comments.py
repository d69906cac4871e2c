"""The `#` lines that RLE, Life 1.05, Life 1.06 and macrocell have in common."""

import re

from termgrid.base import Cell, quoted
from termgrid.life.formats.pattern import Pattern

_NUMBER = "[0-9]{1,100}"
_MAX_RULE_LINE_LENGTH = 300
# This also matches unsupported rules, so that they are rejected rather than ignored.
_NOTATION = re.compile(
    r"(?i:[bs][0-9]\S*[/bs]|[bs]/|g[0-9]+b[0-9s]"
    r"|(?:[0-9][-aceijknqrtwyz]*+)*+[bs]?/(?:[bs]?[0-9]|[bs]?$|[/:]|[hv](?:$|:)))\S*"
    r"|R[0-9]+,\S+|MAP\S{6,}"
)
_NAME = re.compile(r"(?i)(conway'?s )?[\w+,-]+(:[\w,+*-]+)?")
_SENTENCE = re.compile(r"[a-z]+ \S")


def read_hash_comments(text: str, pattern: Pattern) -> Cell | None:
    """Fill in the pattern's name, comments, rule and generation. Return any top left cell."""
    corner = None
    for line in re.finditer(r"(?m)^[ \t]*+#(CXRLE|.)(.*)", text):
        kind = line[1]
        rest = line[2].strip()
        is_set_off = line[2][:1] in ("", " ", "\t")
        if kind == "CXRLE":
            if position := re.search(rf"Pos\s*=\s*(-?{_NUMBER})\s*,\s*(-?{_NUMBER})", rest):
                corner = int(position[1]), int(position[2])
            if generation := re.search(rf"Gen\s*=\s*({_NUMBER})", rest):
                pattern.generation = int(generation[1])
        elif kind == "G" and re.fullmatch(_NUMBER, rest):
            pattern.generation = int(rest)
        elif kind in "Rr":
            _read_rule_line(line[2], pattern)
        elif kind == "N" and is_set_off and not pattern.name:
            pattern.name = rest
        elif kind == "O" and is_set_off and not pattern.author:
            pattern.author = rest
        elif kind in "CcDO" and is_set_off:
            pattern.add_comment(rest)
        elif rest:
            pattern.has_unread_text = True
    return corner


def leading_rule(text: str) -> str:
    """Return the rule in `B36/S23`, `23/36 HighLife` or `WireWorld`, or "" for prose."""
    words = " ".join(text[:_MAX_RULE_LINE_LENGTH].split())
    if _NAME.fullmatch(words):
        return words
    closed_up = re.sub(r" ?([/:]) ?|(?<=[0-9],) (?=[0-9])", r"\1", words)  # as in B3 / S23:T8, 8
    first, _, remark = closed_up.partition(" ")
    is_fraction = re.fullmatch("[0-9/]+", first) and _SENTENCE.match(remark)  # "3/4 of it dies"
    return first.rstrip(",;.") if _NOTATION.fullmatch(first) and not is_fraction else ""


def _read_rule_line(rest: str, pattern: Pattern) -> None:
    """Set the pattern's rule from `rest`, the text after `#R`, if that text names a rule.

    A line of numbers is ignored. Any other, such as `#Reference`, is noted as being a comment.
    """
    label = re.match(r"(?i)ule\b[ \t]*[:=]?|[ \t]|(?=\S*/)(?=[bs]?[0-9/])", rest)
    text = rest[label.end() :].strip() if label else ""
    if re.fullmatch(r"[-+0-9\s]*", text):  # with two numbers, #R is XLife's hint at a position
        return
    if rule := leading_rule(text):
        pattern.set_rule(rule)
    elif not pattern.notes:  # one note covers all such lines
        pattern.notes.append(f"took {quoted('#R' + rest)} as a comment, not a rule")

"""The one tokenizer of terminal output."""

import random
import re
from itertools import groupby, pairwise
from pathlib import Path

import pytest

import termgrid
from termgrid.base.escapes import Code, Tokenizer, codes_in, tokens_of, without_escapes

PARTS = [*"\x1b\x1b\x1b\x1b[[[]]Pk_\\\\\a?>;;:019 $\n\r\t\x18\x7f\x9b漢ab", *"HJKmrhlDM78"]


def described(tokens):
    """Return tokens in comparable form, rejoining text that was split at chunk boundaries."""
    runs = groupby(tokens, key=lambda token: isinstance(token, Code))
    return [[(t.name, t) for t in run] if is_code else "".join(run) for is_code, run in runs]


@pytest.mark.parametrize(
    ("text", "name", "numbers"),
    [
        ("\x1b[3;14H", "CUP", (3, 14)),
        ("\x1b[;1f", "HOME", (0, 1)),
        ("\x1b[G", "CR", (0,)),
        ("\x1b[38:5:1;4m", "SGR", (38, 4)),
        ("\x1b[>4;2m", "OTHER", (4, 2)),
        ("\x1b[?1049;25h", "DECSET", (1049, 25)),
        ("\x1b[99999999999999999999b", "REP", (65535,)),
        ("\x1b(0", "OTHER", (0,)),
        ("\x1b]0;a title\x1b\\", "OSC", (0,)),
        ("\x1b]1337;File=:AAAA\nBBBB\a", "OSC", (0,)),
        ("\x1bktitle\x1b\\", "IGNORED", (0,)),
        ("\x7f", "IGNORED", (0,)),
    ],
)
def test_escape_sequence_is_one_parsed_token(text, name, numbers):
    before, code, after = tokens_of(f"a{text}b")
    assert (before, code, code.name, code.numbers, after) == ("a", text, name, numbers, "b")


def test_truncated_sequence_does_not_swallow_later_lines():
    assert without_escapes("a\x1b]0;title\nb\x1b[3\nc\x1b") == "a\nb\nc"
    assert {code.name for code in codes_in("\x1b]0;title\n\x1b[3\n\x1b")} == {"IGNORED"}


@pytest.mark.parametrize("seed", range(10))
def test_tokens_are_independent_of_chunking(seed):
    rng = random.Random(seed)
    for _ in range(300):
        text = "".join(rng.choices(PARTS, k=40))
        cuts = [0, *sorted(rng.sample(range(len(text)), rng.choice([1, 5, 39]))), len(text)]
        tokenizer = Tokenizer()
        pieces = (tokenizer.batches(text[a:b], b == len(text)) for a, b in pairwise(cuts))
        tokens = [token for batches in pieces for batch in batches for token in batch]
        assert described(tokens) == described(tokens_of(text)), repr(text)
        assert "".join(tokens) == text
        assert codes_in(text) == [token for token in tokens if token[0] == "\x1b"]


def test_only_escapes_module_has_escape_sequence_regexes():
    package = Path(termgrid.__file__).parent
    has_one = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if re.search(r"""\brf?b?"[^"\n]*\\x1b""", path.read_text())
    }
    assert has_one == {"base/escapes.py"}

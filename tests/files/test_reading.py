import gzip
import subprocess
import sys

import pytest

from termgrid import InputError
from termgrid.base.numbers import whole_number
from termgrid.files.decoding import MAX_BYTES, decode, decode_pieces
from termgrid.files.excerpt import Excerpt

TEXT = "! Törmä\n.O O\nO..\n"


@pytest.mark.parametrize(
    "saved",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "latin-1")),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.replace("\n", "\r").encode("mac-roman"),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n")),
        TEXT.replace(" ", "\xa0").encode(),
        TEXT.replace(" ", "\xa0").encode("cp1252"),
        TEXT.replace(".", ".\u200b").encode(),
        TEXT.encode() + b"\x1a",
        gzip.compress(TEXT.encode("utf-16"), mtime=0),
    ],
)
def test_decode_normalizes_encodings_newlines_and_gzip(saved):
    assert decode(saved) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"{\\rtf1 .O.}", "rich-text"),
        (b"\n<!DOCTYPE html>", "a web page"),
        (bytes(range(256)) * 4, "binary"),
        (bytes(100), "binary"),
        (b"%PDF-1.7", "a PDF"),
        (TEXT.encode("utf-32"), "UTF-32"),
        (TEXT.encode("utf-16-le"), "no byte-order mark"),
        (gzip.compress(TEXT.encode())[:-9], "cut short"),
        (TEXT.encode("utf-16")[:-1], "damaged UTF-16"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_decode_error_identifies_non_text_file_type(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


def test_windows_1252_bullets_are_decoded():
    assert decode("•·\n·•\n".encode("cp1252")) == "•·\n·•\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_stream_decoding_is_independent_of_chunk_boundary(encoding):
    text = "Törmä\n•·•\n·•·\n"
    data = text.encode(encoding)
    for cut in range(len("Törmä\n".encode(encoding)), len(data)):
        assert "".join(decode_pieces(data[:cut], [data[cut:]])) == text


def test_nul_terminated_rows_are_not_detected_as_binary(run, file):
    assert run("play", file(".#.\0\n#.#\0\n")).out == ".#.\n#.#\n"


def test_ascii_input_does_not_import_ftfy():
    script = "import sys, termgrid.cli as c; c.main(['life', 'glider']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "termgrid.files.decoding" in modules and "ftfy" not in modules


def test_size_limit_applies_after_decompression():
    with pytest.raises(InputError, match="64 MiB"):
        decode(gzip.compress(b"." * 2**20) * (MAX_BYTES // 2**20 + 1))


def test_trimming_keeps_indentation_and_line_numbers():
    excerpt = Excerpt("\n! note\nTitle\n \n  ..\n\n .x\n\nEnd\n\n").trimmed(str.isalpha, "!")
    assert excerpt == ("  ..\n\n .x", 5, ((3, "Title"), (9, "End")))
    assert str(excerpt.error_at(excerpt.text.index("x"), "odd")) == "line 7, column 3: odd"


@pytest.mark.parametrize("typed", ["1000", " 1,000 ", "1_000", "1e3", "10^3", "+1000"])
def test_whole_number_accepts_separators_and_exponents(typed):
    assert whole_number(typed, 0, 1000) == 1000


@pytest.mark.parametrize("typed", ["", "1,5", "1.0", "-1", "1001", "9" * 5000, "²", "9^99"])
def test_whole_number_rejects_invalid_or_out_of_range_text(typed):
    with pytest.raises(InputError, match="from 0 to 1,000"):
        whole_number(typed, 0, 1000)

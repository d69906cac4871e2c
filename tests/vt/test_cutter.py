"""Splitting terminal output into frames."""

import random
from itertools import pairwise

import pytest

from termgrid.vt.bursts import Burst, joined
from termgrid.vt.cutter import ScreenCutter
from termgrid.vt.emulator import Emulator

ALTERNATE = "\x1b[?1049h"


def screens(*texts, gap=0.3, size=(10, 4)):
    """Return the screens cut from `texts`, each one write, `gap` seconds apart."""
    cutter = ScreenCutter(Emulator(size))
    pieces = (Burst(text, 0, number * gap, size) for number, text in enumerate(texts))
    return [screen for burst in joined(pieces) for screen in cutter.cut(burst)]


def frames(*texts, **settings):
    return ["/".join(screen.lines()) for screen in screens(*texts, **settings)]


def test_each_pause_in_output_ends_frame():
    assert frames("$ ", "l", "s\r\n", "a\r\nb\r\n$") == ["$", "$ l", "$ ls", "$ ls/a/b/$"]
    assert frames("a", "b", "c", gap=0.002) == ["abc"]


def test_partial_redraw_keeps_untouched_cells_from_previous_frame():
    patches = [f"{ALTERNATE}\x1b[H\x1b[2J#..\x1b[2;1H...", "\x1b[1;1H.#", "\x1b[2;2H#\x1b[1;2H."]
    assert frames(*patches) == ["#../...", ".#./...", ".../.#."]


@pytest.mark.parametrize(
    "redraw",
    [
        *("\x1b[H", "\x1b[2J\x1b[1;1H", "\x1b[H \x1b[2J\x1b[H", "\x1bc", "\x1b8"),
        *("\r\x1b[A", "\x1b[A\r", "\x1b[F", "\x1b[2K\x1b[1A\x1b[2K\x1b[G"),
    ],
)
def test_each_redraw_is_frame_even_without_pause_or_change(redraw):
    text = "\x1b7" + redraw.join(f"{n}\r\n{n}" for n in "1223")
    assert frames(text) == ["1/1", "2/2", "2/2", "3/3"]


@pytest.mark.parametrize("gap", [0, 0.001, 0.3])
@pytest.mark.parametrize("update", ["\r%3d%%", "%3d%%\r", "\r\x1b[K\x1b[1m%3d%%"])
def test_each_progress_line_update_is_frame(gap, update):
    assert frames(*(update % n for n in range(101)), gap=gap) == [f"{n:3}%" for n in range(101)]


@pytest.mark.parametrize("text", ["a\r\r\nb", "a\n\rb", "a\x1b[2d\rb", "%   \r \ra\r\nb"])
def test_carriage_return_without_redraw_does_not_end_frame(text):
    assert frames(text) == ["a/b"]


def test_parking_cursor_at_home_adds_no_frame():
    assert frames("\x1b[2;1Ha\x1b[H", "\x1b[2;1Hb\x1b[H") == ["/a", "/b"]


def test_cursor_move_adds_frame_only_if_cursor_is_visible():
    assert [screen.cursor for screen in screens("ab", "\b")] == [(2, 0), (1, 0)]
    assert frames("\x1b[?25lab", "\b", "\x1b]0;title\a", "\x1b[?25h") == ["ab"]


def test_blank_screen_is_frame_only_after_content():
    assert frames("\x1b[2J", "a", "\x1b[2J", "b") == ["a", "", " b"]
    assert frames(ALTERNATE, "a", "\x1b[?1049l") == ["a"]
    assert frames("$", ALTERNATE, "\x1b[Ha", "\x1b[?1049l") == ["$", "a", "$"]


def test_short_pause_within_redraw_does_not_end_frame():
    writes = ["a\r\na\r\n", "\x1b[H\x1b[2J", "b\r\n", "b\r\n", "$", " l"]
    assert frames(*writes, gap=0.03) == ["a/a", "b/b", "b/b/$", "b/b/$ l"]
    assert frames(*writes[:4]) == ["a/a", "", "b", "b/b"]


def test_synchronized_output_defers_frames_until_end_or_timeout():
    begin, end = "\x1b[?2026h", "\x1b[?2026l"
    texts = [f"{begin}\x1b[2;1Ha", f"\x1b[Hb{end}{begin}\x1b[2J", f"\x1b[Hc{end}"]
    assert frames(*texts) == ["b/a", "c"]
    assert frames(f"{begin}a", "b", gap=2) == ["a", "ab"]


def test_upward_cursor_move_separates_frames_only_if_output_has_no_pauses():
    updates = [f"\x1b[2;1H{n % 10}\x1b[3;1H{n % 10}" for n in range(30)]
    assert frames(*updates, gap=0.004) == [f"/{n % 10}/{n % 10}" for n in range(30)]
    assert frames("\x1b[3;1Ha\x1b[2;1Ha", "\x1b[3;1Hb\x1b[2;1Hb") == ["/a/a", "/b/b"]


def test_scrolled_lines_are_captured_one_screen_per_frame():
    text = "".join(f"{n}\r\n" for n in range(1, 11))
    assert frames(text) == ["1/2/3/4", "5/6/7/8", "8/9/10"]
    assert frames("1\r\n2\r\n3\r\n", "4\r\n5\r\n", "6\r\n") == ["1/2/3", "3/4/5", "4/5/6"]


def test_scroll_region_lines_are_captured_one_region_per_frame():
    text = "top\x1b[2;4r\x1b[2;1H" + "\r\n".join("123456789")
    assert frames(text) == ["top/1/2/3", "top/4/5/6", "top/7/8/9"]


@pytest.mark.parametrize("rows_before", [2, 9])
def test_scrolled_lines_are_captured_at_new_height_after_resize(rows_before):
    cutter = ScreenCutter(Emulator((10, rows_before)))
    found = cutter.cut(Burst("\r\n".join("12345678"), 9, 0, (10, 4)))
    assert ["".join(screen.lines()) for screen in found] == ["1234", "5678"]


@pytest.mark.parametrize("opening", ["", ALTERNATE, "\x1b[2;4r\x1b[2;1H"])
@pytest.mark.parametrize("seed", range(12))
def test_every_row_appears_in_some_frame_regardless_of_chunking(opening, seed):
    rng = random.Random(seed)
    lines = []
    for n in range(60):
        lines.append([f"{n:02}-{k}漢abcd" for k in range(rng.choice([1, 1, 2, 9]))])
    ends = ["\r\n", "\x1bE", "\x1b[31m\r\n\x1b[m"]
    text = opening + "".join("".join(words) + rng.choice(ends) for words in lines)
    cuts = [0, *sorted(rng.sample(range(len(text)), rng.choice([0, 5, 200]))), len(text)]
    texts = [text[a:b] for a, b in pairwise(cuts)]
    found = screens(*texts, gap=rng.choice([0, 0.005, 0.3]), size=(10, 6))
    assert {word for words in lines for word in words} <= {r for s in found for r in s.lines()}


def test_writing_bottom_right_cell_is_not_treated_as_scroll():
    text = "".join(f"\x1b[{y};1H{'ab'[y % 2] * 10}" for y in range(1, 5)) + "\x1b[4;1Hc"
    assert len(frames(text)) == 1


def test_gnu_screen_title_sequence_is_not_printed():
    assert frames("a\x1bkti", "tle\x1b\\b") == ["a", "ab"]


def test_random_escape_sequences_give_printable_frames():
    rng = random.Random(1)
    parts = [*"\x1b\x1b\x1b[[[?;;0129 \n\r\t\b\x0e\x7f\x9b漢#()]", *"@ABGHJKLMPSTXZbcdghlmnrsu78"]
    for _ in range(400):
        texts = ["a", *("".join(rng.choices(parts, k=60)) for _ in range(3))]
        found = frames(*texts, gap=rng.choice([0.01, 0.3]))
        assert found and all(frame.isprintable() for frame in found)


def test_cursor_query_in_origin_mode_does_not_crash():
    assert frames("\x1b[H#.\x1b[?6h\x1b[6n") == ["#."]


@pytest.mark.parametrize("back", ["\x1b[H", "\r\x1b[3A", "\x1b8"])
def test_cursor_returning_to_top_left_mid_drawing_does_not_split_frame(back):
    assert frames(f"\x1b7\x1b[4;1Hmap{back}news") == ["news///map"]
    assert frames("\x1b[Ha\x1b[2;1Ha\x1b[Hb\x1b[2;1Hb") == ["a/a", "b/b"]


def jumps(cells, mark):
    return "".join(f"\x1b[{row};{column}H{mark}" for row, column in cells)


BY_COLUMNS = [(row, column) for column in (1, 2) for row in (1, 2, 3)]
ANY_ORDER = [(3, 1), (1, 2), (2, 2), (1, 1), (3, 2), (2, 1)]


@pytest.mark.parametrize("gap", [0.001, 0.3])
@pytest.mark.parametrize(
    "draw",
    [
        lambda n: jumps(BY_COLUMNS, n),
        lambda n: "\x1b[2J" + jumps(ANY_ORDER, n),
        lambda n: f"\x1b[H\r\n{n}{n}\r\n{n}{n}\x1b[H{n}{n}",
        lambda n: f"\r{n}{n}\r\n" * 3 + "\x1b[3A",
        lambda n: f"{n}{n}\r\n{n}{n}\r\n{n}{n}\x1b[2A\x1b[2D",
        lambda n: (
            "\n" * 3 * (n == 0)
            + "".join(f"\x1b[{up}A\x1b[2K\r{n}{n}\r\x1b[{up}B" for up in (3, 2, 1))
        ),
    ],
)
def test_picture_is_one_frame_in_any_drawing_order(draw, gap):
    cutter = ScreenCutter(Emulator((10, 4)))
    bursts = [Burst(draw(n), gap if n < 4 else 9, n * gap, (10, 4)) for n in range(5)]
    seen = ["".join(screen.lines()) for burst in bursts for screen in cutter.cut(burst)]
    assert seen == [str(n) * 6 for n in range(5)]


def test_redraws_starting_below_top_row_become_separate_frames():
    assert frames("".join(f"\x1b[2;1H{n}\r\n{n}" for n in "123")) == ["/1/1", "/2/2", "/3/3"]


@pytest.mark.parametrize("back", ["\r    \r", "\x1b[2K\x1b[1G", "\x1b[1000D", "\x1b[2K\r"])
def test_every_form_of_return_to_line_start_ends_frame(back):
    assert frames("".join(f"{back}n {n}" for n in "123")) == ["n 1", "n 2", "n 3"]


def test_scroll_up_or_unterminated_title_loses_no_line():
    assert frames("a\r\nb\r\n\x1b[3Sc") == ["a/b", "//c"]
    assert frames("a\r\n\x1bkb\r\nc\r\n") == ["a/b/c"]


def test_wide_character_wrapping_on_last_row_loses_no_line():
    assert frames("1\r\n2\r\n3\r\n123456789漢") == ["1/2/3/123456789", "2/3/123456789/漢"]


def test_single_character_drawn_after_each_screen_clear_counts_as_frame():
    assert frames("".join(f"\x1b[2J\x1b[H{n}" for n in "123")) == ["1", "2", "3"]
    assert frames("a\r\na", "\x1b[H+\x1b[2J\x1b[Hb") == ["a/a", "b"]


def test_heading_written_on_blank_top_row_starts_next_frame():
    assert frames("\r\na\x1b[Hnew\r\nb") == ["/a", "new/b"]


@pytest.mark.parametrize("string", ["P$qm\a", "_Gi=1,a=q;\a", "]0;title\x18", "Pdata\x1a"])
def test_text_resumes_after_cancelled_or_bel_terminated_control_string(string):
    assert frames(f"a\x1b{string}b\r\nc") == ["ab/c"]


def test_alternate_screen_may_be_set_together_with_other_modes():
    assert frames("a\x1b[?25;1049hb\x1b[?25;1049l") == ["a", " b", "a"]


def test_rep_without_preceding_character_writes_nothing():
    assert frames("\x1b[3ba") == ["a"]

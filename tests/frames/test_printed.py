"""Splitting a program's printed output into frames."""

import gzip
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from termgrid import Color, Style
from termgrid.base.escapes import without_escapes
from termgrid.files.decoding import decode_pieces
from termgrid.frames.frame import Drafts, Frame
from termgrid.frames.output import Output
from termgrid.frames.printed.layout import laid_out
from termgrid.frames.printed.page import Page
from termgrid.graphics.color import INDEXED
from termgrid.graphics.style import BACKGROUND_SHIFT, BOLD_BIT
from termgrid.vt.bursts import PAUSE_SECONDS, Burst
from termgrid.vt.emulator import Emulator

GRIDS = [[f"{n:03b}".replace("0", ".").replace("1", "#"), ".#.", "o.."] for n in range(8)]
LAYOUTS = {
    "clear": ("\x1b[2J\x1b[H{grid}\n", ""),
    "the clear command": ("\x1b[H\x1b[2J\x1b[3J{grid}\n", ""),
    "print(clear)": ("\x1b[2J\n\x1b[1;1H\n{grid}\n\n", ""),
    "home": ("\x1b[?25l\x1b[HStep {n}\x1b[K\n\n{grid}\n", "Step 5"),
    "reset": ("\x1bc{grid}", ""),
    "up": ("{grid}\n\x1b[3A", ""),
    "up and erase": ("{grid}\nt = {n}\n" + "\x1b[1A\x1b[2K" * 4, "t = 5"),
    "form feed": ("{grid}\n\f", ""),
    "form feed on a line": ("{grid}\n\f\n", ""),
    "blank": ("{grid}\n\n", ""),
    "two blanks": ("\n{grid}\n\n", ""),
    "ruler": ("{grid}\n-----\n", ""),
    "heading": ("Generation {n}\n{grid}\n", "Generation 5"),
    "ornament": ("== Minute {n} ==\n{grid}\n\n", "== Minute 5 =="),
    "heading apart": ("After {n} rounds:\n\n{grid}\n\n", "After 5 rounds:"),
    "two headings": ("Gen: {n}\nAlive: 4\n{grid}\n", "Gen: 5, Alive: 4"),
    "bold heading": ("\x1b[1mStep {n}\x1b[0m\n{grid}\n", "Step 5"),
    "below": ("{grid}\nGeneration {n}\n\n", "Generation 5"),
    "bare number": ("{n}:\n{grid}\n", "5:"),
}


def printed(layout, grids=GRIDS):
    return "".join(layout.format(grid="\n".join(grid), n=n) for n, grid in enumerate(grids))


class Shown:
    def __init__(self, frame):
        self.caption = frame.caption
        screen = Page(frame.layers[0].content).screen()
        self.rows, self.styles = screen.rows, screen.styles


def pages(texts, rows=None, pauses=False):
    events = Output(rows=rows).frames(Burst(text, PAUSE_SECONDS * pauses) for text in texts)
    return [Shown(each) for each in events if isinstance(each, Frame)]


def drafts_after(text):
    events = Output().frames([Burst(text, silence=1)])
    return [Shown(frame).rows() for frame in next(e for e in events if type(e) is Drafts).frames]


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("count", [2, 8])
def test_common_print_layouts_are_split_into_frames(name, count):
    layout, caption = LAYOUTS[name]
    found = pages([printed(layout, GRIDS[:count])])
    assert [page.rows() for page in found] == GRIDS[:count]
    assert found[-1].caption == caption.replace("5", str(count - 1))


@pytest.mark.parametrize("name", LAYOUTS)
def test_frame_splitting_is_independent_of_chunking(name):
    rng, text = random.Random(name), printed(LAYOUTS[name][0], GRIDS * 3)
    for _ in range(10):
        cuts = [0, *sorted(rng.sample(range(1, len(text)), 40)), len(text)]
        texts = [text[a:b] for a, b in pairwise(cuts)]
        assert [page.rows() for page in pages(texts, pauses=True)] == GRIDS * 3


@pytest.mark.parametrize("name", ["clear", "blank", "heading"])
def test_pause_shows_complete_frame_but_not_partial_frame(name):
    layout = LAYOUTS[name][0]
    assert drafts_after(printed(layout, GRIDS[:1])) == GRIDS[:1]
    assert drafts_after(printed(layout, [*GRIDS, ["###"]])) == []


def test_output_starting_with_greeting_is_still_split_into_one_frame_per_board():
    text = "Welcome to my program\nInitial state:\n#.\n.#\n\n"
    text += "After 1 minute:\n..\n.#\n\nAfter 2 minutes:\n##\n##\n"
    assert [(page.caption[-15:], page.rows()) for page in pages([text])] == [
        (" Initial state:", ["#.", ".#"]),
        ("After 1 minute:", ["..", ".#"]),
        ("fter 2 minutes:", ["##", "##"]),
    ]


@pytest.mark.parametrize(
    "grid", [["XMAS", "SAMX"], ["a1 b2", "c3 d4"], ["10 200", "30 400"], ["#G.#  G(200)", "#..#"]]
)
def test_alphanumeric_rows_are_not_parsed_as_headings(grid):
    assert [page.rows() for page in pages([printed("{grid}\n\n", [grid] * 3)])] == [grid] * 3


@pytest.mark.parametrize(
    "layout", ["{grid}\n", "{grid}\n\n", "Step {n}\n\n{grid}\n", "\x1b[2J{grid}\n"]
)
def test_rows_option_splits_frames_containing_empty_rows(layout):
    grids = [["#", "", " #"], ["", "#", ""], ["#", "#", "#"], ["", "", "#"]]
    assert [page.rows() for page in pages([printed(layout, grids)], rows=3)] == grids


def test_all_space_frames_are_kept():
    grids = [[" # ", "   "], ["   ", "   "], ["   ", "#  "]]
    for layout in ("{grid}\n\n", "\x1b[H{grid}\n"):
        assert [page.rows() for page in pages([printed(layout, grids)])] == grids


def test_colours_carry_across_frames_and_other_escapes_are_dropped():
    text = (
        "\x1b]0;title\a\x1b[1;31ma\x1b[0;38;2;1;2;3;48;5;200mb\a\x1b[>4;2m\x1b[m\tc\x1b[92m\n\nd\n"
    )
    first, second = pages([text])
    assert first.rows() == ["ab      c"] and second.styles.tolist() == [[INDEXED | 10]]
    assert first.styles[0, [0, 8]].tolist() == [INDEXED | 1 | BOLD_BIT, Style(Color.DEFAULT).code]
    assert first.styles[0, 1] == Style((1, 2, 3)).code | ((INDEXED | 200) << BACKGROUND_SHIFT)


def test_cells_can_be_positioned_by_cursor_moves():
    text = "\x1b[2J\x1b[2;3H@\x1b[2J\x1b[Ha\x1b[2;1Hb\x1b[2J\x1b[3;2H漢"
    assert pages([text])[1].rows() == ["a", "b"]


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda t: t.encode("utf-16"),
        lambda t: gzip.compress(t.encode()),
        lambda t: t.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda t: t.replace("\n", "\r").encode(),
    ],
)
def test_json_and_print_output_is_independent_of_file_encoding(run, file, save):
    path = file(save(printed(LAYOUTS["heading"][0])))
    expected = {"frame": 3, "frames": 8, "caption": "Generation 3", "rows": GRIDS[3]}
    assert run("play", path, "--at", 3, "--json").json == expected
    assert run("play", path, "--at", "end", "--print").out.splitlines() == GRIDS[-1]


def test_invalid_input_or_frame_number_is_rejected_with_reason(run, file):
    assert "the last frame is 7" in run("play", file(printed("{grid}\n\n")), "--at", 8).refusal
    assert "input.txt: has no frames" in run("play", file("\n\x1b[2J\n")).refusal
    assert "is a picture" in run("play", file(b"\x89PNG\r\n\x1a\n")).refusal
    assert "--rows" in run("play", file(("#" * 99 + "\n") * 200_000)).refusal


def test_cursor_left_and_bold_off_sequences_are_applied():
    (page,) = pages(["abc\x1b[2DX\n\x1b[1m#\x1b[22m#\n"])
    assert page.rows() == ["aXc", "##"] and page.styles[1, :2].tolist() == [BOLD_BIT, 0]


@pytest.mark.parametrize(
    "heading", ["Round", "{n}", "=== Life ===", "[{n}]", "Zeit {n}", "第{n}代", "+++++++"]
)
def test_line_unlike_grid_rows_separates_frames(heading):
    assert [page.rows() for page in pages([printed(heading + "\n{grid}\n")])] == GRIDS


@pytest.mark.parametrize("aside", ["1729", "    ~^~", "Part one is done"])
def test_unrelated_line_between_frames_is_not_counted_as_frame(aside):
    grids = [[f"{n}123456789", "9876543210"] for n in range(8)]
    text = printed("Step {n}\n{grid}\n\n", grids).replace("Step 6", f"{aside}\n\nStep 6")
    assert [page.rows() for page in pages([text])] == grids


def test_only_uncertain_split_suggests_rows_option(run, file):
    assert "--rows N" in run("play", file(printed("{grid}\n", GRIDS * 9)), "--json").err
    assert run("play", file(printed("{grid}\n\n", GRIDS * 9)), "--json").err == ""


def test_board_with_horizontal_rules_between_rows_is_one_frame():
    moves = [f"{'XOXOXO'[:n]:9}" for n in range(1, 7)]
    rows = [[" {} | {} | {} ".format(*cells[n : n + 3]) for n in (0, 3, 6)] for cells in moves]
    grids = [[a, "---+---+---", b, "---+---+---", c] for a, b, c in rows]
    assert [page.rows() for page in pages([printed("{grid}\n\n", grids)])] == grids


def test_words_inside_border_are_not_parsed_as_caption(run, file):
    boxes = [
        f"+-------+\n| {word} |\n|  -o-  |\n|  | |  |\n+-------+\n" for word in ("Hello", "World")
    ]
    data = run("play", file("\n".join(boxes)), "--json").json
    assert (data["frames"], data["rows"]) == (2, boxes[0].splitlines())


def numpy_boards():
    return [str(np.eye(4, k=n)).split("\n") for n in range(3)]


def numbered_boards(first, cells):
    def row(y, n):
        return f"{first + y:2} " + "".join(cells[x + n == y] for x in range(12))

    return [[row(y, n) for y in range(12)] for n in range(3)]


@pytest.mark.parametrize(
    ("layout", "grids"),
    [
        ("{n}.\n{grid}\n", numpy_boards()),
        ("{n})\n{grid}\n\n", numpy_boards()),
        *(("{grid}\n\n", numbered_boards(n, cells)) for n in (0, 1) for cells in (".#", " #")),
        ("Step {n}\n{grid}\n", [["   012345678901", *grid] for grid in numbered_boards(0, ".#")]),
        ("{grid}\n\n", [[*grid, "ABC"] for grid in GRIDS]),
        ("{grid}\n\n", [[*grid, " a b c"] for grid in GRIDS]),
        ("Step {n}\n{grid}\n", [[*grid, "~~~"] for grid in GRIDS]),
        ("\x1b[2J{grid}\n", [[*grid, "ABC"] for grid in GRIDS]),
    ],
)
def test_board_keeps_labelled_and_irregular_rows(layout, grids):
    assert [page.rows() for page in pages([printed(layout, grids)])] == grids


@pytest.mark.parametrize("ending", ["", "The answer is 42\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("count", [3, 1100])
def test_first_board_without_heading_does_not_shift_captions(ending, gap, count):
    boards = ["\n".join(GRIDS[n % 8]) + "\n" for n in range(count)]
    text = boards[0] + "".join(f"{gap}After step: {n}\n{boards[n]}" for n in range(1, count))
    captions = [page.caption for page in pages([text + ending])]
    assert captions[:2] == ["", "After step: 1"] and captions[-1].endswith(ending.strip())


@pytest.mark.parametrize("rows", [None, 3])
@pytest.mark.parametrize("seed", range(40))
def test_splitting_drops_no_input_line(seed, rows):
    rng = random.Random(seed)
    asides = ["Part one is done", "42", "  ~^~", "WARNING", "x = [1, 2]", "", "(3, 4) -> (5, 6)"]
    layout = LAYOUTS[rng.choice(["clear", "blank", "ruler", "heading", "below"])][0]
    lines = printed(layout).split("\n")
    for _ in range(rng.choice([1, 3, 8])):
        lines.insert(rng.randint(0, len(lines)), rng.choice(asides))
    log = [f"log line {n}" for n in range(rng.choice([1, 120]))]
    lines[rng.choice([0, 9, len(lines)]) : 0] = log
    found = pages(["\n".join(lines)], rows)
    kept = "\n".join(text for page in found for text in [page.caption, *page.rows()])
    for line, count in Counter(without_escapes(line).strip() for line in lines).items():
        assert line.strip("-") == "" or kept.count(line) >= count, line


@pytest.mark.parametrize("row", ["....\r##", "#\t\b\b\b\b\b\b\b#..", "##..xx\x1b[2D\x1b[K"])
def test_search_matches_row_after_control_codes_are_applied(run, file, row):
    path = file(f"....\n....\n\n{row}\n....\n")
    assert run("play", path, "--find", "##..", "--print").out == "##..\n....\n"


def test_search_matches_tab_as_expanded_spaces(run, file):
    assert run("play", file("a\tb\nc\td\n"), "--find", "a       b").code == 0


def test_row_layout_matches_terminal_emulator():
    rng = random.Random(1)
    parts = ["ab", "c", "漢", "\t", "\r", "\b", "\x1b[2C", "\x1b[3D", "\x1b[4G", "\x1b[2K"]
    parts += ["\x1b[K", "\x1b[1;31m", "\x1b[3;4;9m", "\x1b[2;8m", "\x1b[22;24m", "\x1b[4:0m"]
    for _ in range(300):
        text = "".join(rng.choices(parts, k=12))
        emulator = Emulator((200, 1))
        emulator.write(text)
        ours, theirs = laid_out(text), emulator.screen()
        assert ours.lines() == theirs.lines(), repr(text)
        assert ours.styles[ours.chars > 32].tolist() == theirs.styles[theirs.chars > 32].tolist()


def test_partial_redraw_keeps_untouched_cells_from_previous_frame(run, file):
    path = file("\x1b[2J\x1b[H#..\n...\n\x1b[H.#\x1b[H..#")
    assert run("play", path, "--at", "end", "--print").out == "..#\n...\n"


def test_cursor_return_to_top_ends_frame_without_pause():
    found = pages(["\x1b[2;2Ha\x1b[3;2Hb\x1b[2;2Hc\x1b[3;3Hd"])
    assert [page.rows() for page in found] == [[" a", " b"], [" c", " bd"]]


def test_oversized_frame_from_cursor_moves_is_rejected(run, file):
    assert "over the limit" in run("play", file("\x1b[4000C#.\n" * 80_000)).refusal


def test_first_frame_of_only_styled_spaces_is_kept(run, file):
    frames = (f"\x1b[H{' ' * n}\x1b[7m \x1b[m  \n   \n" for n in range(3))
    assert run("play", file("".join(frames)), "--json").json["frames"] == 3


def test_reading_progress_is_shown_only_when_stderr_is_terminal(run, file, monkeypatch):
    monkeypatch.setattr("termgrid.base.work._QUIET_SECONDS", 0)
    path = file(printed("{grid}\n\n"))
    assert run("play", path, "--json").err == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "\rreading frames: 0%" in run("play", path, "--json").err


@pytest.mark.parametrize("pauses", [False, True])
@pytest.mark.parametrize(
    ("clear", "cells"), [("\x1b[2J", "21 12 11 22"), ("", "11 21 31 12 22 32")], ids=str
)
def test_first_frame_drawn_cell_by_cell_is_complete(clear, cells, pauses):
    places = [f"\x1b[{row};{column}H" for row, column in cells.split()]
    text = "".join(clear + "".join(place + mark for place in places) for mark in "#o*")
    seen = ["".join(page.rows()) for page in pages([text], pauses=pauses)]
    assert seen == [mark * len(places) for mark in "#o*"]


def test_stray_character_just_before_screen_clear_is_not_counted_as_frame():
    text = "".join(f"\x1b[H+\x1b[2J{mark * 3}\n{mark * 3}\n" for mark in "#o")
    assert [page.rows() for page in pages([text])] == [["###", "###"], ["ooo", "ooo"]]


def test_trailing_carriage_return_keeps_text():
    assert [page.rows() for page in pages(["\x1b[Habc\r"])] == [["abc"]]


@pytest.mark.parametrize("cut", [1, 2, 4, 5])
def test_first_chunk_may_end_inside_multibyte_character(cut):
    data = "██\n".encode()
    assert "".join(decode_pieces(data[:cut], [data[cut:]])) == "██\n"


def test_piped_output_with_cursor_moves_is_split_into_captioned_boards():
    events = Output().frames([Burst("Step 1\n\x1b[31m#.\n.#\n\x1b[3AStep 2\n..\n##\n")])
    frames = [each for each in events if isinstance(each, Frame)]
    assert [frame.layers[0].content.rows() for frame in frames] == [["#.", ".#"], ["..", "##"]]
    assert [(frame.caption, frame.screen) for frame in frames] == [
        ("Step 1", None),
        ("Step 2", None),
    ]


def test_frame_height_is_suggested_when_there_is_no_separator(run, file):
    text = printed("{grid}\n", GRIDS[:2] * 30)
    assert "lines 3 apart look alike" in run("play", file(text)).err


def test_multi_line_cursor_down_keeps_blank_rows():
    assert [page.rows() for page in pages(["#.\x1b[2E.#"])] == [["#.", "", ".#"]]

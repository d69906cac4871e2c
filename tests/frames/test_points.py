"""Points are drawn with the intended axis order, or termgrid reports the order it assumed."""

import random
from collections import deque, namedtuple
from dataclasses import dataclass, make_dataclass

import numpy as np
import pytest

import termgrid
from tests.frames.test_debugging import watching
from tests.support import press, screen, shown

GRID = ["....", "...."]
RowCol = namedtuple("RowCol", "row col")


@dataclass
class Robot:
    speed: int
    y: int
    x: int


class Cart:
    def __init__(self):
        self.position = [0, 1]


@pytest.fixture
def drawn(capsys):
    def drawn(*frames, **options):
        termgrid.play(frames, **options)
        out, err = capsys.readouterr()
        return out.split(), err

    return drawn


@pytest.mark.parametrize("seed", range(20))
def test_named_point_fields_override_field_order_and_axes(drawn, seed):
    rng = random.Random(seed)
    across, down = rng.choice([("x", "y"), ("col", "row"), ("c", "r"), ("j", "i")])
    names = rng.sample([across, down, "more"], 3)
    kind = rng.choice([namedtuple, make_dataclass])("Point", names)
    cells = {(rng.randrange(5), rng.randrange(5)) for _ in range(6)}
    points = [kind(**{across: x, down: y, "more": 9}) for x, y in cells]
    rows = ["".join(".o"[(x, y) in cells] for x in range(5)) for y in range(5)]
    frame = {"grid": ["....."] * 5, "points": points}
    assert drawn(frame, axes=rng.choice([None, "x,y", "row,col"])) == (rows, "")


@pytest.mark.parametrize(
    "me",
    [(0, 3), [0, 3], [(0, 3)], [[0, 3]], {(0, 3)}, deque([(0, 3)]), 3j, {3j}, np.array([0, 3])],
    ids=repr,
)
def test_axes_argument_sets_coordinate_order_of_pairs_and_complex_numbers(drawn, me):
    assert drawn({"grid": GRID, "me": me}, axes="row,col") == (["...o", "...."], "")


@pytest.mark.parametrize("me", [RowCol(0, 3), Robot(7, 0, 3), [RowCol(0, 3), (0, 3)], (3, 0)])
def test_unambiguous_points_give_no_warning(drawn, me):
    assert drawn({"grid": GRID, "me": me}) == (["...o", "...."], "")


@pytest.mark.parametrize("way", [1, -1])
def test_mixed_point_classes_each_keep_their_axis_order(drawn, way):
    points = [RowCol(row=0, col=3), namedtuple("Point", "x y")(x=2, y=1)][::way]
    assert drawn({"grid": GRID, "points": points}) == (["...o", "..o."], "")


def test_pairs_fitting_only_as_row_col_are_swapped_with_note(drawn):
    rows, note = drawn({"grid": GRID, "path": [(0, 3), (1, 3)], "me": (0, 1)})
    assert rows == [".*.o", "...o"] and "took points as (row, col)" in note


def test_ambiguous_pairs_default_to_x_y_with_hint(drawn):
    hint = (
        'termgrid: took points as (x, y); if they are not, add axes="row,col", or "x,-y" for y up\n'
    )
    assert drawn({"grid": GRID, "me": (0, 1)}) == (["....", "o..."], hint)
    assert drawn([(0, 0), (1, 0), (2, 1)]) == (["##.", "..#"], hint)


def test_warning_suggests_row_col_axes_when_later_point_fits_grid_only_if_swapped(drawn):
    _, note = drawn(*({"grid": GRID, "me": (0, n)} for n in range(4)))
    assert "'me' fits the grid only the other way round; add axes=\"row,col\"" in note
    assert "if x is the row" in drawn({"grid": GRID, "me": Robot(0, y=3, x=0)})[1]


def test_point_that_starts_inside_grid_then_leaves_gives_no_axis_order_warning(drawn):
    assert drawn(*({"grid": GRID, "me": me} for me in [(3, 0), (1, 1), (1, 2)]))[1] == ""


@pytest.mark.parametrize("find", [np.argwhere, np.nonzero])
def test_argwhere_and_nonzero_results_are_row_col_points(drawn, find):
    grid = np.array([[0, 1, 1], [0, 0, 1], [0, 0, 0]])
    assert drawn({"grid": grid * 0, "found": find(grid)})[0] == ["0oo", "00o", "000"]


def test_two_column_array_alone_is_drawn_as_grid_with_note(drawn):
    rows, note = drawn(np.argwhere(np.eye(3)))
    assert rows == ["00", "11", "22"] and "two cells wide" in note
    assert drawn({"a": [[1, 2], [3, 4]], "b": [[0, 0], [0, 5]]}) == (["12", "35"], "")


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (np.eye(3, dtype=int) * np.ones((3, 1, 1), int), "only 0 and 1, so it is no RGB picture"),
        (np.ones((3, 3, 3), bool), "is 3-D"),
        ([0j, 0.5 + 1j], r"unlike \(0.5\+1j\)"),
        ({(0, 1, 2)}, r"give \[p\[:2\] for p in points\]"),
        ({((0, 1), "up")}, r"give \[p\[0\] for p in points\]"),
        ({"carts": [Cart()]}, r"layer 'carts'.*give \[p.position for p in points\]"),
        ([namedtuple("P", "x y z")(0, 0, z) for z in (1, 2)], "differ in z"),
    ],
)
def test_invalid_frame_error_states_cause(drawn, frame, cause):
    with pytest.raises(termgrid.InputError, match=cause):
        drawn(frame)


def test_rgb_frames_may_start_with_only_zeros_and_ones(drawn):
    assert drawn(*(np.full((1, 1, 3), n) for n in (0, 1, 255))) == (["@"], "")


def test_object_with_custom_str_is_drawn_as_its_text(drawn):
    def printing(text):
        return type("Mine", (), {"__str__": lambda _: text})()

    assert drawn(printing("ab\ncd"))[0] == ["ab", "cd"]
    assert drawn([[printing("a"), printing("b")]])[0] == ["ab"]


def test_moving_points_and_one_oversized_frame_do_not_stop_playback(drawn):
    travelling = [{(n, n), (n + 1, n)} for n in range(0, 9000, 1500)]
    assert drawn({(0, 0), (10**6, 10**6)}, *travelling, axes="x,y") == (["##"], "")
    assert "over the limit" in shown(watching([{(0, 0), (10**6, 10**6)}]))


@pytest.mark.parametrize(
    ("point", "axes", "directions", "place"),
    [
        ((1, 2), None, "x across, y down", "(1, 2)"),
        ((1, 2), "row,col", "row down, col across", "(1, 2)"),
        (1 + 2j, "row,col", "real down, imag across", "1+2j"),
        (RowCol(1, 2), None, "row down, col across", "row=1, col=2"),
        (Robot(0, 1, 2), None, "y down, x across", "y=1, x=2"),
    ],
)
def test_axis_label_and_inspector_use_point_field_names(point, axes, directions, place):
    lines = screen(press(watching([[point]], axes=axes), "i"))
    assert lines[-4].strip() == directions and lines[-3] == f"{place}: True"


def test_invalid_axes_argument_raises_error_listing_valid_values(drawn):
    assert drawn(["a"], colors={"a": "yellow"}) == (["a"], "")
    with pytest.raises(termgrid.InputError, match='"x,-y" or "row,col"'):
        drawn(["a"], axes="up")


def test_axes_x_y_on_plain_grid_suggests_transpose(drawn):
    grid = np.array([[1, 0, 0], [1, 0, 0]])
    assert "transpose" in drawn(grid, axes="x,y")[1]
    assert drawn(grid, axes="row,col") == (["100", "100"], "")


def test_long_list_of_records_suggests_slicing_to_points(drawn):
    robots = [[n, 1, 3, -3] for n in range(9)]
    assert "p[:2]" in drawn(robots)[1]
    assert drawn(robots[:8])[1] == drawn([[*row, 0] for row in robots * 2])[1] == ""


@pytest.mark.parametrize(
    "grid",
    [
        [["#", 10, "#"], ["#", ".", "#"]],
        [["#", "10", "#"], ["#", ".", "#"]],
        {(x, y): "10" if (x, y) == (1, 0) else "#.#"[x] for x in range(3) for y in range(2)},
    ],
)
def test_multi_character_cell_keeps_columns_aligned(drawn, grid):
    assert drawn(grid)[0] == ["#10#", "#", ".#"]


@pytest.mark.parametrize("rows", [[list("#.\n"), list(".#")], [bytearray(b"#."), bytearray(b".#")]])
def test_rows_may_have_trailing_newline_or_be_bytearrays(capsys, rows):
    termgrid.play([rows])
    assert capsys.readouterr().out == "#.\n.#\n"


@pytest.mark.parametrize(
    ("frame", "advice"),
    [
        (reversed(GRID), "list"),
        ([((0, 0), (1, 1)), ((3, 2), (0, 1)), ((3, 2), (0, 1))], r"p\[0\]"),
        ({0: {0: "#"}, 1: {0: "."}}, "dict of rows"),
    ],
)
def test_unsupported_frame_error_suggests_conversion(drawn, frame, advice):
    with pytest.raises(termgrid.InputError, match=advice):
        drawn(frame)

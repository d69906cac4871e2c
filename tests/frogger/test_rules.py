"""Each picture is a stretch of one lane, before and after a frame. `@` is the frog."""

import pytest

from termgrid.frogger import Journey, Road
from termgrid.frogger.road import LANES, SOUTH, WEST
from termgrid.frogger.rules import Frog, Squash, play_frame, score

EXPRESS_WEST, GRIDLOCK_EAST, FLOWING_WEST, GRIDLOCK_WEST, EXPRESS_EAST = LANES
EVEN, ODD = 100, 101  # gridlock stands still in even frames


def road_showing(row, cells, frame, left):
    """Return a road with `cells` at column `left` of one lane, between two distant vehicles."""
    gone = frame * LANES[row].pace // 2
    if LANES[row].direction == WEST:
        line = "#".ljust(left - 23 + gone) + cells.ljust(50) + "#"
    else:
        line = "#" + (" " * 50 + cells).ljust(50 + gone - left - 1) + "#"
    return Road([line if lane == row else "" for lane in LANES])


def outcome(row, before, move, frame=ODD, left=8, from_row=None):
    """Return the lane segment after the frame, or the cause of the collision."""
    road = road_showing(row, before.replace("@", " "), frame, left)
    assert road.view(row, frame, left, left + len(before)) == before.replace("@", " ")
    frog = Frog(from_row or row, left + before.index("@"))
    result = play_frame(road, frame, frog, move)
    if isinstance(result, Squash):
        return result.cause
    after = list(road.view(row, frame + 1, left, left + len(before)))
    if result.row == row:
        after[result.column - left] = "@"
    return "".join(after)


# fmt: off
WITHIN_A_LANE = [
    (EXPRESS_WEST,  "  @  <=]", ".", "  @<=]  "),
    (EXPRESS_WEST,  "  @ <=] ", ".", "hit"),
    (EXPRESS_WEST,  "  @<=]  ", ".", "hit"),
    (EXPRESS_WEST,  "  @o    ", ".", "run-over"),
    (EXPRESS_WEST,  "  @o    ", ">", "jumped-through"),
    (EXPRESS_WEST,  "  @ o   ", ">", "jumped-through"),
    (EXPRESS_WEST,  "  @  o  ", ">", "hit"),
    (EXPRESS_WEST,  "  @   o ", ">", "   @o   "),
    (EXPRESS_WEST,  "   @ o  ", "<", "  @o    "),   # fleeing keeps ahead
    (EXPRESS_WEST,  "   @o   ", "<", "hit"),
    (EXPRESS_WEST,  "  o@    ", "<", "o @     "),   # following is safe
    (EXPRESS_WEST,  "   @o   ", "^", "  o     "),   # a bike passes over the cell it leaves
    (EXPRESS_EAST,  "   o@   ", ".", "run-over"),
    (EXPRESS_EAST,  "  o @   ", "<", "jumped-through"),
    (EXPRESS_EAST,  "[=> @   ", ">", "  [=>@  "),
    (FLOWING_WEST,  "  @o    ", ".", "hit"),
    (FLOWING_WEST,  "  @o    ", ">", "jumped-through"),
    (FLOWING_WEST,  " <]@<]  ", "<", "<]@<]   "),   # riding a gap of one
    (GRIDLOCK_EAST, " [>@    ", ".", "hit"),
    (GRIDLOCK_EAST, "  o@    ", "<", "jumped-through"),
    (GRIDLOCK_WEST, "   @o   ", "<", "  @o    "),
]
# fmt: on


@pytest.mark.parametrize(("row", "before", "move", "after"), WITHIN_A_LANE)
def test_move_within_lane_gives_expected_position_or_collision(row, before, move, after):
    assert outcome(row, before, move) == after


def test_gridlock_stands_still_in_even_frames():
    assert outcome(GRIDLOCK_EAST, " [>@[>  ", ".", frame=EVEN) == " [>@[>  "
    assert outcome(GRIDLOCK_EAST, " [>@[>  ", ">", frame=EVEN) == "hit"


def test_frog_entering_lane_is_hit_only_by_vehicle_on_its_landing_cell():
    entering = {"move": "^", "from_row": SOUTH}
    assert outcome(EXPRESS_EAST, "  o@    ", **entering) == "   @o   "
    assert outcome(EXPRESS_EAST, " o @    ", **entering) == "hit"


def test_vehicles_just_off_grid_can_hit_frog():
    assert outcome(EXPRESS_WEST, "  @o ", ".", left=20) == "run-over"
    assert outcome(EXPRESS_EAST, " o@  ", ".", left=-2) == "run-over"


def test_frog_both_leaving_grid_and_hit_by_vehicle_is_reported_as_off_grid():
    assert outcome(EXPRESS_WEST, "  @ooo", ">", left=20) == "off-grid"


QUIET = Road(["", "#" + " " * 40 + "#", "", "", ""])  # two bikes, far apart, for 130 frames


@pytest.mark.parametrize(("moves", "frame"), [("v", 0), ("<" * 12, 11), ("^" * 7, 6)])
def test_frog_does_not_wrap_at_edges(moves, frame):
    assert Journey(QUIET, moves).squash[:2] == (frame, "off-grid")


def test_traffic_starts_just_off_grid_ignoring_outer_spaces():
    road = Road(["  ab ", " cd  ", "ef", "gh", "ij"])
    assert [road.view(row, 0, -2, 25) for row in (1, 2)] == [" " * 25 + "ab", "cd" + " " * 25]
    assert [road.view(row, 2).replace(" ", ".") for row in LANES] == [
        "...................ab..",
        "d......................",
        ".....................ef",
        "......................g",
        "..ij...................",
    ]


@pytest.mark.parametrize(("row", "frames"), [(1, 13), (2, 50), (3, 25), (4, 50), (5, 13)])
def test_game_lasts_until_last_vehicle_leaves(row, frames):
    assert Road(["ab" * (lane == row) for lane in LANES]).frames == frames


@pytest.mark.parametrize(
    ("moves", "crossings", "corners", "confined"),
    [
        ("", 0, 0, True),
        ("^^^^^^", 1, 0, True),
        ("^^^^^^v^v^", 1, 0, True),
        ("^v^^^^^^vvvvvv", 2, 0, True),
        ("<<<<>>>>>>>>", 0, 0, True),
        ("<<<<<>", 0, 0, False),
        (">" * 11 + "<>^^^^^^", 1, 2, False),
    ],
)
def test_moves_give_expected_crossing_count_and_bonus_progress(moves, crossings, corners, confined):
    journey = Journey(QUIET, moves)
    frog = journey.frog
    assert journey.squash is None
    assert (frog.crossings, len(frog.corners), frog.confined) == (crossings, corners, confined)


def test_score_is_rounded_down():
    assert [score(39, 1, False), score(40, 1, False), score(9, 0, True)] == [39, 41, 11]


def test_short_move_string_is_padded_with_waits_even_if_fatal():
    assert Journey(QUIET, "^^^^").squash == Squash(23, "hit", 2, 11)

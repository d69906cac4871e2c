"""Apgcodes, read and written."""

import random

import pytest

from termgrid.base import Box, InputError, finish
from termgrid.life import Field, Rule, identify, open_world, read_pattern
from termgrid.life.analysis.census.apgcode import apgcode_of, is_apgcode, shape_of_apgcode
from termgrid.life.analysis.census.names import NAMES, common_name, plural
from termgrid.life.analysis.census.survey import take_census
from termgrid.life.engines import make_world
from tests.life.reference import random_cells, world_of

PLANE = Field.infinite()


def on_plane(rle, rule="B3/S23"):
    return make_world(open_world(read_pattern(rle), field=PLANE).shape(), Rule.parse(rule), PLANE)


@pytest.mark.parametrize("code", NAMES)
def test_named_apgcode_round_trips_after_stepping(code):
    world = make_world(shape_of_apgcode(code), Rule(), PLANE)
    fate = identify(world)
    assert fate.from_generation == 0
    assert apgcode_of(world.after(1), fate.period, any(fate.shift)) == code


@pytest.mark.parametrize(
    ("rle", "period", "moves", "name"),
    [
        ("b2o$o2bo$bobo$2bo!", 1, False, "loaf"),
        ("2o$obo$2bo$2b2o!", 1, False, "eater"),
        ("2bo4bo$2ob4ob2o$2bo4bo!", 15, False, "pentadecathlon"),
        ("bo2bo$o$o3bo$4o!", 4, True, "lightweight spaceship"),
    ],
)
def test_common_name_is_found_from_apgcode(rle, period, moves, name):
    assert common_name(apgcode_of(on_plane(rle), period, moves), Rule()) == name


def test_object_names_are_pluralized():
    names = ["loaf", "half-bakery", "tub with tail", "block"]
    assert list(map(plural, names)) == ["loaves", "half-bakeries", "tubs with tail", "blocks"]


@pytest.mark.parametrize(
    ("gap", "spelt"), [(2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (45, "yzy2")]
)
def test_apgcode_encodes_and_decodes_blank_runs(gap, spelt):
    cells = shape_of_apgcode(f"xs8_33{spelt}33")
    assert cells.bounds() == Box.centered(gap + 4, 2)
    bars = f"xs10_v{spelt}v"  # upright, they would take more letters
    assert apgcode_of(make_world(shape_of_apgcode(bars), Rule(), PLANE), 1, False) == bars


def test_apgcode_is_stable_across_torus_edge():
    world = make_world(shape_of_apgcode("xq4_153"), Rule(), Field(12, 10))
    assert {apgcode_of(world.after(n), 4, True) for n in range(0, 48, 3)} == {"xq4_153"}


def test_canonical_apgcode_uses_only_symmetries_of_rule():
    codes = [apgcode_of(on_plane(rle, "B/S01H"), 1, False) for rle in ("o$bo!", "2o!", "bo$o!")]
    assert codes == ["xs2_3", "xs2_3", "xs2_14"]


def test_multistate_pattern_has_no_apgcode_and_oversized_gets_ov_prefix():
    assert apgcode_of(on_plane("2o$2o!", "345/2/4"), 1, False) is None
    assert apgcode_of(on_plane("2o$2o5000$5000b2o$5000b2o!"), 1, False) == "ov_s8"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("ov_p177", "names a kind"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "names a kind"),
        ("zz_LINEAR", "names a kind"),
        ("xs0_0", "holds no cells"),
        ("xs5_33", "has 4 cells"),
        ("xp2_7y", "ends in y"),
        ("xp2_7E", "cannot hold E"),
    ],
)
def test_undecodable_apgcode_is_rejected_with_reason(code, cause):
    assert is_apgcode(code)
    with pytest.raises(InputError, match=cause):
        shape_of_apgcode(code)


def test_filename_is_not_parsed_as_apgcode():
    assert not any(map(is_apgcode, ["glider", "xq4_153.rle", "xs_33", "zz_top", ""]))


@pytest.mark.parametrize("seed", range(4))
def test_hexagonal_census_is_invariant_under_60_degree_rotation(seed):
    cells = random_cells(random.Random(seed), Field(16, 16))
    tallies = []
    for _ in range(3):
        tallies.append(str(finish(take_census(world_of(cells, Rule.parse("B2/S34H"), PLANE)))))
        cells = {(x - y, x) for x, y in cells}
    assert tallies[0].startswith("settles") and len(set(tallies)) == 1


def test_hexagonal_census_separates_non_adjacent_diagonal_cells():
    assert str(finish(take_census(on_plane("bo$o!", "B/S01H")))) == "settles at 0: 2 xs1_1"


@pytest.mark.parametrize(
    ("rle", "kind"),
    [
        ("x = 4, y = 1, rule = B3/S23:T4,2\n4o!", "still life"),  # a stripe round the torus
        ("x = 9, y = 3, rule = B3/S23:T20,20\nbo5b2o$2bo4b2o$3o!", "oscillator"),
        ("x = 2, y = 2, rule = B2/S:P2,2\n2o!", "oscillator"),
    ],
)
def test_pattern_periodic_only_due_to_edges_has_no_apgcode(rle, kind):
    fate = identify(open_world(read_pattern(rle)))
    assert (fate.kind, fate.apgcode) == (kind, None)


def test_census_gives_placeholder_code_to_object_that_depends_on_field_edges():
    world = open_world(read_pattern("x = 4, y = 1, rule = B3/S23:T4,2\n4o!"))
    assert str(finish(take_census(world))) == "settles at 0: 1 zz_EDGES"


@pytest.mark.parametrize("surface", ["K20*,10", "K20,10*", "T20+3,10", "K20*+1,10"])
@pytest.mark.parametrize("age", [0, 17])  # by 17 it lies across an edge
def test_glider_on_twisted_surface_is_identified_as_spaceship(surface, age):
    world = open_world(read_pattern("bo$2bo$3o!"), field=Field.from_suffix(surface))
    fate = identify(world.after(age))
    assert (fate.kind, fate.period, fate.apgcode) == ("spaceship", 4, "xq4_153")


def test_blinker_on_twisted_surface_is_identified_as_oscillator():
    fate = identify(open_world(read_pattern("3o!"), field=Field.from_suffix("K20*,10")))
    assert (fate.kind, fate.apgcode) == ("oscillator", "xp2_7")

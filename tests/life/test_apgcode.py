"""Apgcodes, read and written."""

import pytest

from termgrid.base import Box, InputError
from termgrid.life import Field, Rule, identify, open_world, read_pattern
from termgrid.life.analysis.census.apgcode import apgcode_of, is_apgcode, shape_of_apgcode
from termgrid.life.analysis.census.names import NAMES, common_name, plural
from termgrid.life.engines import make_world

PLANE = Field.infinite()


def on_plane(rle, rule="B3/S23"):
    return make_world(open_world(read_pattern(rle), field=PLANE).shape(), Rule.parse(rule), PLANE)


@pytest.mark.parametrize("code", NAMES)
def test_a_named_object_runs_as_its_code_says(code):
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
def test_names(rle, period, moves, name):
    assert common_name(apgcode_of(on_plane(rle), period, moves), Rule()) == name


def test_plurals():
    names = ["loaf", "half-bakery", "tub with tail", "block"]
    assert list(map(plural, names)) == ["loaves", "half-bakeries", "tubs with tail", "blocks"]


@pytest.mark.parametrize(
    ("gap", "spelt"), [(2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (45, "yzy2")]
)
def test_gaps(gap, spelt):
    cells = shape_of_apgcode(f"xs8_33{spelt}33")
    assert cells.bounds() == Box.centered(gap + 4, 2)
    bars = f"xs10_v{spelt}v"  # upright, they would take more letters
    assert apgcode_of(make_world(shape_of_apgcode(bars), Rule(), PLANE), 1, False) == bars


def test_across_the_seam():
    world = make_world(shape_of_apgcode("xq4_153"), Rule(), Field(12, 10))
    assert {apgcode_of(world.after(n), 4, True) for n in range(0, 48, 3)} == {"xq4_153"}


def test_only_the_rules_own_symmetries_are_used():
    codes = [apgcode_of(on_plane(rle, "B/S01H"), 1, False) for rle in ("o$bo!", "bo$o!")]
    assert codes == ["xs2_12", "xs2_21"]


def test_no_code_and_oversized():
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
def test_refusals(code, cause):
    assert is_apgcode(code)
    with pytest.raises(InputError, match=cause):
        shape_of_apgcode(code)


def test_a_file_name_is_no_code():
    assert not any(map(is_apgcode, ["glider", "xq4_153.rle", "xs_33", "zz_top", ""]))

"""Every family of rules, against plain references written from the definitions."""

import base64
import random
from itertools import permutations, product

import numpy as np
import pytest

from termgrid.base import InputError
from termgrid.life.core.choice import load_core
from termgrid.life.rules.names import WELL_KNOWN
from termgrid.life.rules.rule import LIFE, Rule, full_history

CELLS = ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"]
RINGS = {
    "Moore": "n ne e se s sw w nw",
    "vonNeumann": "n e s w",
    "hexagonal": "n e se s w nw",
    "oneDimensional": "w e",
}
TABLE = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
TREE = "@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n"


def random_grid(states, size=22):
    rng = np.random.default_rng(states)
    grid = rng.integers(0, states, (size, size), np.uint8)
    return np.where(rng.random((size, size)) < 0.5, grid, grid % 2)


def next_cells(tree, states, cells):
    result = np.empty_like(cells)
    load_core().CellStepper(tree.entries, tree.root, states).step(cells.copy(), result)
    return result[1:-1, 1:-1]


def assert_steps_as(rule, next_state, size=22):
    grid = random_grid(rule.states, size)
    stepped = next_cells(rule.tree(), rule.states, grid)
    for y, x in np.ndindex(stepped.shape):
        block = dict(zip(CELLS, grid[y : y + 3, x : x + 3].ravel().tolist(), strict=True))
        assert stepped[y, x] == next_state(block), block


def around(block, neighbourhood="Moore"):
    return [block[cell] for cell in RINGS[neighbourhood].split()]


def aged(state, lives, states):
    return 1 if (lives and state < 2) else (state and (state + 1) % states)


def from_file(folder, text):
    (folder / "Mine.rule").write_text(text)
    return Rule.parse("Mine", [folder / "missing", folder])


def map_of(bits):
    packed = np.packbits(np.array(bits, np.uint8)).tobytes()
    return "MAP" + base64.b64encode(packed).decode()


@pytest.mark.parametrize(
    ("text", "neighbourhood", "born", "survive", "states"),
    [
        ("B036/S238", "Moore", "036", "238", 2),
        ("B2/S34H", "hexagonal", "2", "34", 2),
        ("B2/S013V", "vonNeumann", "2", "013", 2),
        ("345/2/4", "Moore", "2", "345", 4),
        ("12/23/5H", "hexagonal", "23", "12", 5),
        ("1/2/256V", "vonNeumann", "2", "1", 256),
    ],
)
def test_totalistic_rules_match_reference(text, neighbourhood, born, survive, states):
    def next_state(block):
        count = str(around(block, neighbourhood).count(1))
        return aged(block["c"], count in (survive if block["c"] else born), states)

    assert_steps_as(Rule.parse(text), next_state)


def births(text):
    tree = Rule.parse(text).tree()
    return {cells for cells in product((0, 1), repeat=9) if tree.next_state(cells)}


@pytest.mark.parametrize(
    ("count", "picture"),
    [("1e", "010 000 000"), ("2n", "100 000 001"), ("3y", "101 000 010"), ("6i", "101 101 101")],
)
def test_hensel_letter_covers_all_rotations_and_reflections(count, picture):
    block = np.array([list(map(int, row)) for row in picture.split()])
    turned = (np.rot90(side, turns) for side in (block, block.T) for turns in range(4))
    assert births(f"B{count}/S") == {tuple(each.ravel().tolist()) for each in turned}


@pytest.mark.parametrize("count", range(1, 8))
def test_hensel_letters_partition_each_neighbour_count(count):
    letters = "ceaiknjqrytwz"[: (2, 6, 10, 13)[min(count, 8 - count) - 1]]
    shares = [cells for letter in letters for cells in births(f"B{count}{letter}/S")]
    assert sorted(shares) == sorted(births(f"B{count}/S"))


@pytest.mark.parametrize(
    ("order", "states"),
    [
        (" ".join(CELLS), 2),
        (" ".join(CELLS), 3),
        ("n w c e s", 2),
        ("s se w c e nw n", 2),
        ("nw n w c e s se", 4),
    ],
)
def test_map_rules_match_reference(order, states):
    rng, cells = random.Random(1), order.split()
    bits = [0] + [rng.randrange(2) for _ in range(2 ** len(cells) - 1)]
    text = map_of(bits) + (f"/{states}" if states > 2 else "")

    def next_state(block):
        place = int("".join(str(int(block[cell] == 1)) for cell in cells), 2)
        return aged(block["c"], bits[place], states)

    assert_steps_as(Rule.parse(text), next_state)
    assert str(Rule.parse(text)) == text.replace("==", "")


def test_equivalent_notations_normalize_to_life():
    bits = [LIFE.tree().next_state(cells) for cells in product((0, 1), repeat=9)]
    for text in (map_of(bits), "B3/S2aceikn3", "23/3/2", "LifeHistory"):
        assert Rule.parse(text) == LIFE and Rule.parse(text).is_life_like


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("b2ceikns12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-aceikn3/S2-", "B3/S2"),
        ("12/2-a", "B2-a/S12"),
        ("b2_s43h", "B2/S34H"),
        ("B2/S/C3", "/2/3"),
        ("g3b2s", "/2/3"),
        ("S345/B2/4", "345/2/4"),
        ("B2-a/S/3", "/2-a/3"),
        ("/2/3h", "/2/3H"),
        ("Brian's Brain", "/2/3"),
        ("day & night", "B3678/S34678"),
        ("wire world", "WireWorld"),
    ],
)
def test_rule_spellings_have_canonical_form(text, canonical):
    rule = Rule.parse(text)
    assert str(rule) == canonical
    assert {rule} == {Rule.parse(canonical)}


def test_well_known_rules_have_nicknames():
    assert [Rule.parse(name.upper()).nickname for name in WELL_KNOWN] == list(WELL_KNOWN)
    assert Rule.parse("B1/S5").nickname == ""
    assert Rule.parse("/2/3") != Rule.parse("/2/4")


def test_wireworld_matches_reference():
    def next_state(block):
        return (0, 2, 3, 1 if around(block).count(1) in (1, 2) else 3)[block["c"]]

    assert_steps_as(Rule.parse("WireWorld"), next_state)


def test_life_history_matches_reference():
    def next_state(block):
        state, alive = block["c"], sum(cell % 2 for cell in around(block))
        if state % 2:
            return state if alive in (2, 3) and 6 not in around(block) else min(state + 1, 4)
        return (1, 1, 3, 6)[state // 2] if alive == 3 else state

    assert_steps_as(full_history(), next_state, size=50)
    assert (str(full_history()), full_history().states) == ("LifeHistory", 7)


@pytest.mark.parametrize(("text", "count"), [("B013/S238", 1), ("B02a/S1", 2), ("B01/S4V", 1)])
def test_b0_rule_emulated_on_infinite_plane_matches_direct_stepping(text, count):
    rule, stored = Rule.parse(text), random_grid(2)
    trees = rule.trees_on_the_plane()
    assert rule.fills_empty_space and len(trees) == count
    true = stored ^ (count == 1)
    for generation in range(4):
        tree = trees[generation % count]
        true, stored = next_cells(rule.tree(), rule.states, true), next_cells(tree, 2, stored)
        assert tree.next_state([0] * 9) == 0
        assert (stored == true ^ (count == 1 or generation % 2 == 0)).all()


def test_rule_table_that_fills_empty_space_is_rejected_on_infinite_plane(tmp_path):
    assert LIFE.trees_on_the_plane() == ()
    assert Rule.parse("/2/3").trees_on_the_plane() == (Rule.parse("/2/3").tree(),)
    with pytest.raises(InputError, match="fills empty space"):
        from_file(tmp_path, TABLE + "000002").trees_on_the_plane()


def orders_of(ring, symmetry):
    if symmetry == "permute":
        return set(permutations(ring))
    if symmetry.startswith("reflect"):
        return [ring, [cell.translate(str.maketrans("ew", "we")) for cell in ring]]
    turns = 1 if symmetry == "none" else int(symmetry[6])
    turned = [ring[n:] + ring[:n] for n in range(0, len(ring), len(ring) // turns)]
    return turned + [each[::-1] for each in turned if symmetry.endswith("reflect")]


def mirrored_orders(neighbourhood, symmetry):
    ring = RINGS[neighbourhood].split()
    if symmetry == "rotate4reflect":  # a mirror keeps corners at corners
        mirrored = orders_of(ring, "reflect")[1]
        return orders_of(ring, "rotate4") + orders_of(mirrored, "rotate4")
    return orders_of(ring, symmetry)


@pytest.mark.parametrize(
    ("neighbourhood", "symmetry"),
    [
        *product(["Moore", "vonNeumann"], ["none", "rotate4", "rotate4reflect"]),
        *product(["Moore"], ["rotate8", "rotate8reflect", "reflect_horizontal"]),
        *product(["vonNeumann"], ["permute", "reflect_horizontal"]),
        *product(["hexagonal"], ["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
        *product(["oneDimensional"], ["none", "reflect", "permute"]),
    ],
)
def test_rule_tables_match_reference_for_each_symmetry(tmp_path, neighbourhood, symmetry):
    rng, orders = random.Random(symmetry), mirrored_orders(neighbourhood, symmetry)
    size = len(RINGS[neighbourhood].split()) + 1
    lines = [
        [rng.choice(["0", "1", "a", f"any{n}", f"any{n}"]) for n in range(size)] for _ in "123456"
    ]
    lines = [[*line, "a" if "a" in line else rng.choice("012")] for line in lines]
    text = (
        f"@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\nvar a={{2,1}}\n"
    )
    text += "".join(f"var any{n} = {{0, a}} # all\n" for n in range(size))

    def next_state(block):
        for line, value, order in product(lines, "21", orders):
            *inputs, output = (value if word == "a" else word for word in line)
            pairs = zip(inputs, ["c", *order], strict=True)
            if all(word.startswith("any") or int(word) == block[cell] for word, cell in pairs):
                return int(output)
        return block["c"]

    assert_steps_as(from_file(tmp_path, text + "\n".join(map(",".join, lines))), next_state, 14)


def test_permute_table_of_life_equals_builtin_life(tmp_path):
    text = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n"
    text += "".join(f"var {name}={{0,1}}\n" for name in "abcdefgh")
    text += "a,1,1,1,0,0,0,0,0,1\n1110000001\n1,a,b,c,d,e,f,g,h,0"
    assert from_file(tmp_path, text).tree() == LIFE.tree()


@pytest.mark.parametrize("order", ["n w e s c", "nw ne sw se n w e s c"])
def test_rule_trees_match_reference(tmp_path, order):
    rng, cells = random.Random(2), order.split()
    nodes = [
        [depth, *(rng.randrange(3) + 3 * max(depth - 2, 0) for _ in range(3))]
        for depth in range(1, len(cells) + 1)
        for _ in range(3)
    ]
    text = f"@TREE\nnum_states=3\nnum_neighbors={len(cells) - 1}\nnum_nodes={len(nodes)}\n"

    def next_state(block):
        place = -1
        for cell in cells:
            place = nodes[place][1 + block[cell]]
        return place

    rule = from_file(tmp_path, text + "\n".join(" ".join(map(str, node)) for node in nodes))
    assert_steps_as(rule, next_state)


def test_rule_file_supplies_name_and_colours(tmp_path):
    rule = from_file(tmp_path, TABLE + "@COLORS\n0 0 0 9 8 7\n0 1 2 3 dark\n9 1 1 1\n@ICONS\n?")
    assert (str(rule), rule.neighbourhood) == ("Mine", "von Neumann")
    assert rule.colors == {0: (1, 2, 3), 1: (0, 0, 0), 2: (9, 8, 7)}


def test_rule_file_takes_precedence_over_builtin_rule_of_same_name(tmp_path):
    (tmp_path / "Maze.rule").write_text(TABLE)
    assert Rule.parse("Maze", [tmp_path]).states == 3
    for name in (f"../{tmp_path.name}/Maze", str(tmp_path / "Maze")):
        with pytest.raises(InputError, match="not understood"):
            Rule.parse(name, [tmp_path])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Nobili32", "von Neumann machines"),
        ("B9/S", "only 8 neighbours"),
        ("B5/SV", "only 4 neighbours"),
        ("B2a/SH", "without letters"),
        ("B2z/S", "no letter z"),
        ("B2a2-a/S", "two ways"),
        ("/02/3", "B0"),
        ("/2/257", "2 to 256"),
        ("MAPabc", "base64"),
        ("Nonesuch", "nor a .rule file"),
        ("", "not understood"),
    ],
)
def test_invalid_rule_string_is_rejected_with_reason(text, cause):
    with pytest.raises(InputError, match=cause):
        Rule.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@RULE Mine", ": there is no @TABLE"),
        (TABLE + "0,1,2", ", line 6: a transition needs 6"),
        (TABLE + "\n0,1,2,3,0,0", ", line 7: a state must be"),
        (TABLE + "0,x,0,0,0,0", ", line 6: 'x' is neither"),
        (TABLE + "var x={1,2}\n0,0,0,0,0,x", ", line 7: the new state"),
        (TABLE + "@COLORS\n1 0 0 256", ", line 7: a colour"),
        (TABLE.replace("rotate4", "rotate8"), ", line 5: vonNeumann has no symmetry"),
        (TREE, ", line 5: num_nodes"),
        (TREE + "5 3 4", ", line 10: an earlier node"),
        (TREE + "5 3 2", ", line 10: a node of depth 5"),
        (TREE + "4 2 2", ", line 10: the last node"),
    ],
)
def test_malformed_rule_file_error_reports_line(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"^Mine.rule{cause}"):
        from_file(tmp_path, text)


def test_table_too_large_to_expand_is_rejected(tmp_path):
    text = "@TABLE\nn_states:99\nneighborhood:Moore\nsymmetries:permute\n"
    text += "\n".join(f"{state},1,2,3,4,5,6,7,8,9" for state in range(99))
    with pytest.raises(InputError, match="too large to expand"):
        from_file(tmp_path, text)

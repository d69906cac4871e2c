"""Where a rule comes from: a path, a folder, or the pattern's own text."""

import pytest

from termgrid.base import InputError
from termgrid.life import Field, Rule, open_world, read_pattern
from termgrid.player.events import Paste
from tests.support import press, shown, watch

# A cell is born beside one neighbour, and none dies: a row of 3 becomes 11 cells.
TABLE = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"
THREE_STATES = TABLE.replace("n_states:2", "n_states:3")
ROW = "x = 3, y = 1, rule = {}\n3o!\n"
POSTS = {
    "after": "{pattern}\n{rule}",
    "before": "{rule}\n#C The pattern:\n{pattern}",
    "one block": "Try this:\n[code]{pattern}\n{rule}[/code]\nEnjoy.",
    "two blocks": "The rule:\n[code]{rule}[/code]\nand the pattern:\n[code]{pattern}[/code]",
    "two fences": "```\n{pattern}```\nwhich needs\n```text\n{rule}```\n",
}


@pytest.mark.parametrize("post", POSTS)
@pytest.mark.parametrize("name", ["Own", "Seeds", "WireWorld", "Life"])
@pytest.mark.parametrize("indent", ["", "    "])
def test_embedded_rule_table_is_used(run, file, post, name, indent):
    text = POSTS[post].format(pattern=ROW.format(name), rule=f"@RULE {name}\n{TABLE}")
    path = file("".join(indent + line for line in text.splitlines(keepends=True)))
    result = run("life", path, "--at", 1, "--json").json
    assert (result["rule"], result["population"]) == (name, 11)


def test_pasted_pattern_uses_embedded_rule():
    pasted = Paste(ROW.format("Seeds") + f"@RULE Seeds\n{TABLE}")
    assert "pop 11" in shown(press(watch("life", "glider"), "c", pasted, "y", "enter", "."))


def test_unused_or_malformed_embedded_rule_is_reported(run, file):
    unused = run("life", file(ROW.format("B3/S23") + f"@RULE Own\n{TABLE}"), "--at", 1, "--json")
    assert unused.json["population"] == 3 and "left out the @RULE 'Own'" in unused.err
    damaged = file(ROW.format("Own") + f"@RULE Own\n{TABLE}0,1\n")
    assert "@RULE Own, line 9: a transition needs 6" in run("life", damaged).refusal
    assert "give it with --rule" in run("life", file(f"@RULE Own\n{TABLE}")).refusal


NAMES = [
    "WireWorld.rule",
    "B36.rule",
    "Life.rule",
    "Mine (1).rule",
    "Big.RULE",
    "a:b.rule",
    "table",
]


@pytest.mark.parametrize("name", NAMES)
def test_rule_path_loads_that_file_and_saved_rle_embeds_it(run, file, tmp_path, name):
    rule, row = file(f"@RULE Mine\n{TABLE}", name), file("3o!")
    (tmp_path / "elsewhere").mkdir()
    saved = tmp_path / "elsewhere" / "saved.rle"
    assert run("life", row, "--rule", rule, "--save", saved).code == 0
    posted = file(run("life", row, "--rule", rule, "--save", "-").out, "elsewhere/posted.rle")
    for arguments in ([row, "--rule", rule], [saved], [posted]):
        assert run("life", *arguments, "--at", 1, "--json").json["population"] == 11
    assert "pop 11" in shown(press(watch("life", row), "R", Paste(str(rule)), "enter", "."))


def test_saving_macrocell_reports_that_rule_cannot_be_embedded(run, file, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    saving = "life", file("3o!"), "--save", tmp_path / "elsewhere" / "saved.mc", "--rule"
    assert "it needs Own.rule beside it" in run(*saving, file(TABLE, "Own.rule")).err
    assert "under another rule called Seeds" in run(*saving, file(TABLE, "Seeds.rule")).refusal


def test_macrocell_saved_under_two_state_rule_file_uses_multistate_node_format(run, file, tmp_path):
    file(TABLE, "Own.rule")
    assert run("life", file(ROW.format("Own")), "--save", tmp_path / "own.mc").code == 0
    nodes = [line for line in (tmp_path / "own.mc").read_text().split("\n")[1:-1] if line[0] != "#"]
    assert nodes[0].startswith("1 ") and "$" not in "".join(nodes)
    assert run("life", tmp_path / "own.mc", "--at", 1, "--json").json["population"] == 11


def test_colours_only_rule_file_recolours_rule_defined_later_in_search_path(file, tmp_path):
    (tmp_path / "next").mkdir()
    file("@RULE Own\n@COLORS\n1 9 8 7\n", "Own.rule")
    file(f"{THREE_STATES}@COLORS\n1 1 1 1\n", "next/Own.rule")
    rule = Rule.parse("Own", [tmp_path, tmp_path / "next"])
    assert (rule.states, rule.colors) == (3, {1: (9, 8, 7)})
    file("@COLORS\n1 9 8 7\n", "Maze.rule")
    assert str(Rule.parse("Maze", [tmp_path])) == "B3/S12345"


def test_rule_without_colours_takes_them_from_shared_file_of_its_family(file, tmp_path):
    file("@COLORS\n2 9 8 7\n", "Ant-a-shared.rule")
    file(THREE_STATES, "Ant-a-1.rule")
    file(f"{THREE_STATES}@COLORS\n1 1 1 1\n", "Ant-a-2.rule")
    assert Rule.parse("Ant-a-1", [tmp_path]).colors == {2: (9, 8, 7)}
    assert Rule.parse("Ant-a-2", [tmp_path]).colors == {1: (1, 1, 1)}


@pytest.mark.parametrize("line", ["0,1,0,0,0,1 birth", "0,1,0,0,0,1,7", "010001 birth"])
def test_trailing_text_after_transition_is_ignored(file, tmp_path, line):
    file(TABLE, "Plain.rule")
    file(TABLE.replace("0,1,0,0,0,1", line), "Wordy.rule")
    assert Rule.parse("Wordy", [tmp_path]) == Rule.parse("Plain", [tmp_path])


@pytest.mark.parametrize("line", ["0,{1,2},0,0,1", "0,{1,2},0,0,0,1", "0,1,0,0,0,{1}"])
def test_inline_set_in_transition_is_rejected(file, tmp_path, line):
    file(THREE_STATES + line, "Own.rule")
    with pytest.raises(InputError, match="line 6: a transition cannot hold a set"):
        Rule.parse("Own", [tmp_path])


def test_variable_binding_order_matches_golly(file, tmp_path):
    """Golly varies `a` fastest, so it tries a=2, b=1 before a=1, b=2."""
    file(THREE_STATES + "var a={1,2}\nvar b={1,2}\n0,a,b,a,b,a\n", "Own.rule")
    assert Rule.parse("Own", [tmp_path]).tree().next_state([0, 1, 0, 2, 0, 2, 0, 1, 0]) == 2


@pytest.mark.parametrize(
    ("spelling", "meaning"),
    [
        *(("B2a2/S", "B2a/S"), ("B22a/S", "B2/S"), ("B2-a2/S", "B2-a/S"), ("B22-a/S", "B2-a/S")),
        *(("B2-a2-c/S", "B2-ac/S"), ("2a_3", "B3/S2a"), ("12_2a_3", "12/2a/3")),
        *(("3B/23S", "B3/S23"), ("23/3B", "B3/S23"), ("3B/23", "B3/S23"), ("23S/3B/4", "23/3/4")),
    ],
)
def test_unusual_rule_spellings_match_golly(spelling, meaning):
    assert str(Rule.parse(spelling)) == meaning
    assert str(open_world(read_pattern(f"#R {spelling}\n3o!")).rule) == meaning


@pytest.mark.parametrize(
    ("name", "base", "cells"),
    [
        ("LifeSuper", "B3/S23", "AIpAB.pA"),
        ("B3/S23Super", "B3/S23", "AIKDXC"),
        ("B36/S23History", "B36/S23", "ACEBDA"),
        ("B2-a/S12History", "B2-a/S12", "ACEBDA"),
    ],
)
def test_odd_states_are_alive_under_history_and_super_rules(name, base, cells):
    text = f"x = 6, y = 1, rule = {name}\n{cells}!"
    world = open_world(read_pattern(text), field=Field.infinite())
    assert (str(world.rule), world.cells()) == (base, {(-3, 0), (-2, 0), (-1, 0), (2, 0)})
    answer = ["y"] * (base != "B3/S23")
    assert "pop 4" in shown(press(watch("life", "glider"), "c", Paste(text), *answer, "enter"))


def test_boundary_cell_kills_neighbours_under_any_base_rule():
    world = open_world(read_pattern("x = 3, y = 2, rule = B36/S23Super\nFAI$.AA!"))
    assert str(world.rule) == "B36/S23History"
    assert world.after(1).shape().odd_states().population == 2


def test_multistate_paste_with_unknown_rule_is_not_offered_for_placing():
    player = press(watch("life", "glider", size=(250, 30)), Paste("x=2,y=1,rule=Unheard\nAC!"))
    assert "has state 3" in shown(player) and "places" not in shown(player)

"""The @TREE section of a rule file: a decision tree that reads the cells in Golly's order."""

from termgrid.base import InputError, quoted
from termgrid.life.rules.definition import MAX_STATES, TREE_LAYOUTS
from termgrid.life.rules.lines import Lines, on_line, read_number, split_settings
from termgrid.life.rules.tree import Tree, grow_tree

_SETTINGS = ("num_states", "num_neighbors", "num_nodes")


def read_tree(lines: Lines) -> tuple[int, str, Tree]:
    """Return the number of states, the neighbourhood and the tree of a @TREE section."""
    (size, layout, count), nodes = split_settings(lines, _SETTINGS, "=")
    with on_line(size.line):
        states = read_number(size.value, 2, MAX_STATES, "num_states")
    if layout.value not in TREE_LAYOUTS:
        raise InputError(f"num_neighbors must be 4 or 8, not {quoted(layout.value)}", layout.line)
    if not nodes or count.value != str(len(nodes)):
        raise InputError(f"num_nodes is {quoted(count.value)}, but {len(nodes)} follow", count.line)
    neighbourhood, order = TREE_LAYOUTS[layout.value]
    depths: list[int] = []
    rows: list[list[int]] = []
    for number, line in nodes:
        with on_line(number):
            depth, row = _read_node(line, states, depths)
        depths.append(depth)
        rows.append(row)
    if depths[-1] != len(order):
        last_line, _ = nodes[-1]
        raise InputError(f"the last node must have depth {len(order)}", last_line)
    root = len(rows) - 1
    return states, neighbourhood, grow_tree(states, order, root, lambda _, node: rows[node])


def _read_node(line: str, states: int, depths: list[int]) -> tuple[int, list[int]]:
    """Return a node's depth and entries. `depths` are those of the nodes before it."""
    first, *words = line.split()
    depth = read_number(first, 1, 9, "a node's depth")
    if len(words) != states:
        raise InputError(f"a node needs a depth and {states} entries, not {len(words)}")
    if depth == 1:
        return depth, [read_number(word, 0, states - 1, "a state") for word in words]
    row = [read_number(word, 0, max(len(depths) - 1, 0), "an earlier node") for word in words]
    if not depths or any(depths[child] != depth - 1 for child in row):
        raise InputError(f"a node of depth {depth} must lead to nodes of depth {depth - 1}")
    return depth, row

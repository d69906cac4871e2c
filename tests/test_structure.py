"""The rules on the shape of the code: short functions, and imports that point one way."""

import ast
import graphlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "termgrid"
SCENES = {"life", "frogger", "sled", "film"}

# A part may import itself and the parts on earlier rows.
LAYERS = [
    {"errors"},
    {"graphics"},
    {"files"},
    {"scene"},
    {"player"},
    {"terminal"},
    {"recording"},
    {"__init__"},
    {"cli"},
    {"__main__"},
]
MODELS_MAY_USE = ("errors", "files", "graphics.box", "graphics.text")
SCENES_MAY_USE = (*MODELS_MAY_USE, "graphics", "scene", "player", "cli.arguments")


def imports_of(path):
    """Wherever they stand: in a function, or for the type checker alone."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            for alias in node.names:
                is_module = (ROOT / module.replace(".", "/") / f"{alias.name}.py").exists()
                yield f"{module}.{alias.name}" if is_module else module


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def is_on_screen(parts):
    return parts[1:2] in (["scene"], ["script"], ["ui"])


def may_import(importer, name):
    """`importer` is a module's path within the package, such as ["life", "rule"]."""
    top, *imported = name.split(".")
    if top != "termgrid":
        return bool(top) and (top != "blessed" or importer[0] == "terminal")
    part, wanted = importer[0], (imported or ["__init__"])[0]
    if importer in (["__init__"], ["film", "call"]):  # `termgrid.play` puts the parts together
        return True
    if part in SCENES and wanted == part:
        return is_on_screen(importer) or not is_on_screen(imported)
    if part in SCENES:
        allowed = SCENES_MAY_USE if is_on_screen(importer) else MODELS_MAY_USE
        return ".".join(imported).startswith(allowed)
    row = next(n for n, layer in enumerate(LAYERS) if part in layer)
    return wanted == part or any(wanted in layer for layer in LAYERS[:row])


def test_imports_point_one_way():
    wrong = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in PACKAGE.rglob("*.py")
        for name in imports_of(path)
        if not may_import(list(path.relative_to(PACKAGE).with_suffix("").parts), name)
    ]
    assert wrong == []


def test_no_imports_form_a_cycle():
    graph = {module_of(path): set(imports_of(path)) for path in PACKAGE.rglob("*.py")}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # raises on a cycle
    assert order.index("termgrid.scene") < order.index("termgrid.player.player")


def test_only_the_contract_is_loose():
    loose = {path.stem for path in PACKAGE.glob("*.py")}
    assert loose == {"__init__", "__main__", "errors", "scene"}


@pytest.mark.parametrize(
    ("importer", "name"),
    [
        ("life.rule", "termgrid.player.player"),
        ("life.rule", "termgrid.life.ui.camera"),
        ("sled.scene", "termgrid.frogger.road"),
        ("player.player", "termgrid.life"),
        ("player.player", "termgrid.terminal.session"),
        ("graphics.canvas", "blessed"),
    ],
)
def test_the_import_rule_refuses(importer, name):
    assert not may_import(importer.split("."), name)


def test_no_function_is_over_40_lines():
    lengths = {
        f"{path.relative_to(ROOT)}: {node.name}": node.end_lineno - node.lineno + 1
        for folder in ("termgrid", "tests", "benchmarks")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
    }
    assert lengths and {name: lines for name, lines in lengths.items() if lines > 40} == {}

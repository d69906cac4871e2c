"""The rules on the shape of the code: short functions, and imports that point one way."""

import ast
import graphlib
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from termgrid.cli.registry import BUILT_IN_SCENES

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "termgrid"
SCENES = {"life", "frogger", "sled", "frames"}

# A part may import itself and the parts before it. None of them imports a scene.
LAYERS = [
    "base",
    "graphics",
    "files",
    "vt",
    "scene",
    "player",
    "terminal",
    "recording",
    "__init__",
    "cli",
    "__main__",
]
# The same order rule applies within a scene's package. Unlisted modules belong to its model.
ROOMS = ["model", "ui", "cli"]
MODELS_MAY_USE = ("base", "files")
SCREENS_MAY_USE = (*MODELS_MAY_USE, "graphics", "scene", "player")
# Frames keep their colours in the codes of a canvas, and Life checks the frames that others print.
# Both save GIFs while they play.
STYLED_TEXT = ("graphics.canvas", "graphics.style", "graphics.sgr")
ALSO = {
    "frames": (*STYLED_TEXT, "graphics.color", "graphics.viewport", "vt", "recording"),
    "life.checking": ("frames.printed", "vt", *STYLED_TEXT, "graphics.color", "graphics.dots"),
    "life.cli": ("frames.sources", "frames.printed", "vt", "recording"),
}
INPUT_AND_OUTPUT = ("sys", "time", "select", "termgrid.files", "termgrid.base.streams")


def imports_of(path):
    """Yield every module that a file imports, even inside functions or for type checking."""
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


def room_of(parts):
    """Return a module's index in `ROOMS`. `scene.py` counts as cli, so it may use ui and cli."""
    rooms = {"scene": "cli", "run": "cli" if parts[0] == "frames" else "model", "script": "ui"}
    rooms |= {"notebook": "ui", "viewer": "ui"}
    name = rooms.get(parts[1], parts[1]) if parts[1:] else "model"
    return ROOMS.index(name) if name in ROOMS else 0


def may_import(importer, name):
    """`importer` is a module's path within the package, such as ["life", "field"]."""
    top, *imported = name.split(".")
    if importer[0] == "player" and f"{name}.".startswith(tuple(f"{n}." for n in INPUT_AND_OUTPUT)):
        return False
    if top != "termgrid":
        return bool(top) and (top != "blessed" or importer[0] == "terminal")
    part, wanted = importer[0], (imported or ["__init__"])[0]
    if ".".join(importer) in ("__init__", "frames.api", "frames.viewer.process"):  # each is a whole
        return True
    if part in SCENES and wanted == part:
        return room_of(imported) <= room_of(importer)
    if part in SCENES:
        allowed = SCREENS_MAY_USE if room_of(importer) else MODELS_MAY_USE
        also = ALSO.get(part) or ALSO.get(".".join(importer[:2]), ())
        return ".".join(imported).startswith((*allowed, *also))
    return wanted in LAYERS[: LAYERS.index(part) + 1]


def test_imports_respect_layer_order():
    wrong = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in PACKAGE.rglob("*.py")
        for name in imports_of(path)
        if not may_import(list(path.relative_to(PACKAGE).with_suffix("").parts), name)
    ]
    assert wrong == []


def test_imports_have_no_cycles():
    graph = {module_of(path): set(imports_of(path)) for path in PACKAGE.rglob("*.py")}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # raises on a cycle
    assert order.index("termgrid.scene") < order.index("termgrid.player.player")


def test_package_root_has_only_init_and_main_modules():
    assert {path.stem for path in PACKAGE.glob("*.py")} == {"__init__", "__main__"}


def test_public_names_are_unique_across_modules():
    names = Counter(
        node.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_")
    )
    assert names and [name for name, count in names.items() if count > 1] == []


def test_builtin_scenes_match_entry_points():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["entry-points"]["termgrid.scenes"] == BUILT_IN_SCENES


@pytest.mark.parametrize(
    ("importer", "name"),
    [
        ("life.field", "termgrid.player.player"),
        ("life.field", "termgrid.graphics.canvas"),
        ("life.field", "termgrid.life.ui.picture"),
        ("life.ui.picture", "termgrid.life.cli.start"),
        ("life.cli.start", "termgrid.cli.options"),
        ("sled.scene", "termgrid.frogger.road"),
        ("player.player", "termgrid.life"),
        ("player.player", "termgrid.terminal.session"),
        ("player.player", "termgrid.files.writing"),
        ("base.work", "termgrid.graphics.canvas"),
        ("graphics.canvas", "blessed"),
    ],
)
def test_layer_check_rejects_forbidden_imports(importer, name):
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

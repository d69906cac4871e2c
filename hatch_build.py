"""Build hooks: the dependencies that this platform has, and Life's optional compiled core."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags

SOURCES = Path("termgrid/life/core/native")
# In the order of their imports.
UNITS = (
    "layout tables bits sweep cells aging words memo branches boards quads quadtree hashlife"
    " sets ash paths sums ranges"
)
MODULE = SOURCES.parent / f"_native{sysconfig.get_config_var('EXT_SUFFIX')}"

_INTERNAL_IMPORT = re.compile(
    r"(?m)^from termgrid\.life\.core\.native\.\w+ import (?:\([^)]*\)|.*)"
)
_CONSTANT = re.compile(r"(?m)^(\w+): Final\[(\w+)\] =")
_SIMD_FUNCTION = re.compile(r"(?m)^static (?=[\w *]+ __pyx_f_\w+_simd\()")
_INLINE_FUNCTION = re.compile(r"(?m)^static CYTHON_INLINE (?=[\w *]+ __pyx_f_)")
_DIRECTIVES = (
    "wraparound=False,initializedcheck=False,cdivision=True,legacy_implicit_noexcept=True,"
    "auto_pickle=False,binding=False"
)


def joined_source(root: Path) -> str:
    """Return the core's modules as one Cython module, so that calls between them can be inlined."""
    python = "\n".join((root / SOURCES / f"{name}.py").read_text("utf-8") for name in UNITS.split())
    cython = _CONSTANT.sub(r"cdef const \2 \1 =", _INTERNAL_IMPORT.sub("", python))
    return (root / SOURCES / "prelude.pxi").read_text("utf-8") + cython


def compile_core(root: Path, target: Path, checks_bounds: bool = False) -> bool:
    """Build with the compiler that Python was built with, or `CC`. `CFLAGS` adds to the options."""
    target.unlink(missing_ok=True)
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    if not shutil.which(compiler[0]):
        return False
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "_native.pyx")
        source.write_text(joined_source(root), "utf-8")
        directives = f"{_DIRECTIVES},boundscheck={checks_bounds}"
        cython = [sys.executable, "-m", "cython", "-3", "-X", directives, str(source)]
        translation = subprocess.run(cython, capture_output=True, text=True, check=False)
        if translation.returncode:  # otherwise it has only warned of the legacy directive
            sys.stderr.write(re.sub("warning.*\n", "", translation.stderr))
            return False
        code = source.with_suffix(".c")
        code.write_text(_with_attributes(code.read_text("utf-8")), "utf-8")
        command = [*compiler, *_compiler_options(), "-o", str(target), str(code)]
        return subprocess.run(command, check=False).returncode == 0


def _with_attributes(code: str) -> str:
    """Add the C attributes that Cython cannot declare.

    A function gets its caller's vector instructions only if it is inlined, so that is forced.
    """
    code = _SIMD_FUNCTION.sub("SIMD static ", code)
    return _INLINE_FUNCTION.sub("static inline __attribute__((always_inline)) ", code)


def _compiler_options() -> list[str]:
    linking = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    return [
        *("-shared", "-fPIC", "-fvisibility=hidden", "-O3", "-w", "-DNDEBUG", *linking),
        *("-isystem", sysconfig.get_paths()["include"]),
        *shlex.split(os.environ.get("CFLAGS", "")),
    ]


def dependencies_for(platforms: set[str], table: dict[str, Any]) -> list[str]:
    """Return the requirements for a system that can install wheels with these platform tags."""
    if platforms.intersection(table["emulator-platforms"]):
        return [*table["everywhere"], table["emulator"]]
    glibc = {tag for tag in platforms if tag.startswith("manylinux")}
    is_old_glibc = glibc and not any(tag.startswith("manylinux_2_27_") for tag in glibc)
    return [*table["everywhere"], *(table["with-old-glibc"] if is_old_glibc else [])]


class DependencyHook(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = dependencies_for(set(platform_tags()), self.config)


class CoreHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, is_editable = Path(self.root), version == "editable"
        self._scratch = tempfile.TemporaryDirectory()
        target = root / MODULE if is_editable else Path(self._scratch.name, MODULE.name)
        if not compile_core(root, target):
            self.app.display_warning("could not compile Life's core; it will run uncompiled")
        elif not is_editable:
            build_data["force_include"][str(target)] = MODULE.as_posix()
            build_data.update(pure_python=False, infer_tag=True)


if __name__ == "__main__":  # rebuilds it in a checkout
    checkout = Path(__file__).parent
    checks_bounds = sys.argv[1:] == ["--check-bounds"]
    sys.exit(0 if compile_core(checkout, checkout / MODULE, checks_bounds) else 1)

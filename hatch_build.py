"""Build hooks: the dependencies that this platform has, and Life's optional compiled core."""

import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags

FOLDER = Path("termgrid/life/core")
MODULE = FOLDER / f"_core{sysconfig.get_config_var('EXT_SUFFIX')}"


def compile_core(root: Path, target: Path) -> bool:
    """With the compiler that Python was built with, or `CC`; `CFLAGS` adds to the options."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    linking = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    command = [
        *shlex.split(compiler),
        *("-shared", "-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing", "-O3", *linking),
        *("-isystem", sysconfig.get_paths()["include"]),
        *shlex.split(os.environ.get("CFLAGS", "")),
        *("-o", str(target), *map(str, sorted((root / FOLDER).glob("*.c")))),
    ]
    target.unlink(missing_ok=True)
    try:
        return subprocess.run(command, check=False).returncode == 0
    except OSError:
        return False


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
            self.app.display_warning("could not compile Life's core; its Python twin will run")
        elif not is_editable:
            build_data["force_include"][str(target)] = MODULE.as_posix()
            build_data.update(pure_python=False, infer_tag=True)


if __name__ == "__main__":  # rebuilds it in a checkout
    checkout = Path(__file__).parent
    sys.exit(0 if compile_core(checkout, checkout / MODULE) else 1)

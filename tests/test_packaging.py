"""Which dependencies the build asks for on each platform."""

import tomllib
from pathlib import Path

import pytest
from packaging.tags import mac_platforms

from hatch_build import dependencies_for

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
TABLE = PROJECT["tool"]["hatch"]["metadata"]["hooks"]["custom"]


def glibc(newest, machine="x86_64"):
    return [f"manylinux_2_{minor}_{machine}" for minor in range(17, newest + 1)]


@pytest.mark.parametrize(
    ("platforms", "added"),
    [
        (glibc(36), ["pyghostty==0.1.3"]),
        (glibc(27, "aarch64"), ["pyghostty==0.1.3"]),
        (list(mac_platforms((14, 0), "arm64")), ["pyghostty==0.1.3"]),
        (glibc(26), ["numpy<2.3"]),
        (glibc(36, "ppc64le"), []),
        (list(mac_platforms((12, 0), "x86_64")), []),
        (["musllinux_1_2_x86_64", "linux_x86_64"], []),
        (["win_amd64"], []),
    ],
)
def test_only_packages_with_wheel_for_platform_are_required(platforms, added):
    assert dependencies_for(set(platforms), TABLE) == [*TABLE["everywhere"], *added]

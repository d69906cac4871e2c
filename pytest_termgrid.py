"""Puts the last frame that a test showed into that test's report.

pytest loads this in every run where termgrid is installed, so it imports nothing of termgrid's.
It is outside the package, which a user's own `termgrid.py` would hide.

PYTEST_DONT_REWRITE
"""

import sys
from collections.abc import Iterator

import pytest


def _reporting(item: pytest.Item, phase: str) -> Iterator[None]:
    yield
    if (module := sys.modules.get("termgrid.frames.viewer.showing")) and module.Showing.current:
        lines = module.Showing.current.end(has_numbers=True)
        item.add_report_section(phase, "termgrid", "\n".join(lines))


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_runtest_setup(item: pytest.Item) -> Iterator[None]:
    yield from _reporting(item, "setup")


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_runtest_call(item: pytest.Item) -> Iterator[None]:
    yield from _reporting(item, "call")


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_runtest_teardown(item: pytest.Item) -> Iterator[None]:
    yield from _reporting(item, "teardown")

"""A scene's printable result."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Report(NamedTuple):
    """A result: `lines` for `--print`, which may be a generator, and `data` for `--json`."""

    lines: Iterable[str]
    data: Mapping[str, object]
    remark: str = ""  # goes to stderr along with the lines
    exit_code: int = 0

"""Golly's zip files, which hold patterns with their rules. Nothing is written to disk or run."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from termgrid.base import InputError, quoted
from termgrid.files.decoding import MAX_BYTES, TOO_LARGE, decode

_PATTERNS = (".rle", ".mc", ".lif", ".life", ".mcl", ".cells", ".gz")
_SCRIPTS = (".lua", ".py", ".pl")
_MAX_LISTED = 3


class Archive:
    """Reads the members of a zip file, with a limit on their total uncompressed size."""

    def __init__(self, data: bytes) -> None:
        with _unpacking():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._bytes_left = MAX_BYTES
        # macOS adds a hidden metadata file for each member.
        paths = {PurePosixPath(name): name for name in self._zip.namelist()}
        self._members = {path: name for path, name in paths.items() if path.name[:1] != "."}

    def pattern(self, wanted: str) -> tuple[str, bytes, list[str]]:
        """Return the name and bytes of the pattern called `wanted`, or of the first, with notes."""
        patterns = [path for path in self._members if path.suffix.lower() in _PATTERNS]
        has_scripts = any(path.suffix.lower() in _SCRIPTS for path in self._members)
        if not patterns:
            scripts = ", only a script, which termgrid never runs" if has_scripts else ""
            raise InputError(f"is a zip archive or an office document with no pattern{scripts}")
        chosen = next((path for path in patterns if wanted in ("", path.name, str(path))), None)
        names = ", ".join(quoted(path.name) for path in patterns[:_MAX_LISTED])
        names += f" and {len(patterns) - _MAX_LISTED} more" * (len(patterns) > _MAX_LISTED)
        if not chosen:
            raise InputError(f"has no pattern {quoted(wanted)}; it has {names}")
        notes = ["its script was not run"] * has_scripts
        if len(patterns) > 1 and not wanted:
            notes.append(f"opened the first of {names}; add /NAME to the path for another")
        return chosen.name, self._read(chosen), notes

    def rule_text(self, name: str) -> str:
        """Return the text of `name`.rule, or "" if there is no such member."""
        paths = [path for path in self._members if path.name == f"{name}.rule"]
        return decode(self._read(paths[0])) if paths else ""

    def _read(self, path: PurePosixPath) -> bytes:
        with _unpacking(), self._zip.open(self._members[path]) as file:
            data = file.read(self._bytes_left + 1)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise InputError(f"unpacked, it {TOO_LARGE}")
        return data


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        raise InputError("the zip archive is damaged or encrypted; fetch the file again") from None

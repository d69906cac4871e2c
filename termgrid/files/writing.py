"""Atomic file writes."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from termgrid.base import InputError


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write atomically: yield a temporary file that replaces `path` only if the block succeeds."""
    try:
        target = Path(os.path.realpath(path))  # replace a symlink's target, not the link
        mode = _mode_to_keep(target, path)
        draft = target.with_name(f".termgrid-{os.urandom(6).hex()}.part")
        # Start with owner-only permissions, since the file being replaced may be private.
        opener = partial(os.open, mode=0o666 if mode is None else 0o600)
        file = open(draft, "xb", opener=opener)  # noqa: SIM115
        try:
            with file:  # Windows neither renames nor deletes a file that is open
                yield file
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                draft.chmod(mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = str(error.strerror or error).lower()
        raise InputError(f"{path}: cannot be written: {cause}; try another place") from None


def _mode_to_keep(target: Path, name: Path) -> int | None:
    """Return the mode of the file to be replaced, or None if there is none.

    Raise `InputError` if it is read-only or not a regular file. A symlink loop raises `OSError`.
    """
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise InputError(f"{name}: is not an ordinary file; give another name")
    if not os.access(target, os.W_OK):
        raise InputError(f"{name}: is read-only; give another name")
    return mode

"""Finding and reading a command's input: a file path, stdin or a bundled sample."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from termgrid.base import InputError, suggestion
from termgrid.base.streams import print_message
from termgrid.files.decoding import MAX_BYTES, TOO_LARGE, decode

STDIN = "-"

_PACKAGE = Path(__file__).resolve().parent.parent


class Sample(NamedTuple):
    """A bundled input file. People ask for it by `name`, its file name with no suffix."""

    path: Path
    description: str
    is_in_menu: bool = True

    @property
    def name(self) -> str:
        return self.path.stem


def bundled_folder(name: str) -> Path:
    """Return a data folder's path: inside the package in a wheel, or beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


class Source(NamedTuple):
    """The decoded text of an input, with its name for messages."""

    name: str
    text: str

    @property
    def title(self) -> str:
        """Return the name without its folders, for a heading."""
        return Path(self.name).name


@contextmanager
def errors_named(name: str) -> Iterator[None]:
    """Name a file in any `InputError` from the block, since readers know only its text."""
    try:
        yield
    except InputError as error:
        error.source = error.source or name
        raise


def stdin_is_redirected() -> bool:
    """Return whether stdin is a file or a pipe, as opposed to a terminal or /dev/null."""
    try:
        return not stat.S_ISCHR(os.fstat(0).st_mode)
    except OSError:
        return False


class InputFiles:
    """Remembers which files a command reads, so that its output does not replace one of them."""

    def __init__(self, names: Iterable[str]) -> None:
        """Note stdin and each named file now, before the player replaces stdin by the terminal."""
        self._identities = {_identity(0), *map(_identity, names)} - {None}

    def __contains__(self, path: object) -> bool:
        return isinstance(path, Path) and _identity(path) in self._identities


def _identity(file: int | str | Path) -> tuple[int, int] | None:
    """Return the device and inode of a regular file, or None for anything else."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def input_would_be_lost(path: Path) -> InputError:
    return InputError(f"{path}: is the input, and part of it would be lost; give another name")


def complete_path(start: str) -> list[str]:
    """Return the paths that begin with `start`, keeping its spelling. Folders end in a slash."""
    folder, name = os.path.split(start)
    typed_folder = start.removesuffix(name)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:  # noqa: PTH111
            found = [entry for entry in entries if entry.name.startswith(name)]
            names = [entry.name + ("/" if entry.is_dir() else "") for entry in found]
    except OSError:
        return []
    shown = (each for each in names if each.isprintable() and (name or not each.startswith(".")))
    return sorted(typed_folder + each for each in shown)


def read_source(name: str, samples: Sequence[Sample] = ()) -> Source:
    """Read and decode the input `name`: a path, `-` for stdin, or else one of the bundled files."""
    shown, data = read_bytes(name, samples)
    with errors_named(shown):
        return Source(shown, decode(data))


def read_bytes(name: str, samples: Sequence[Sample] = ()) -> tuple[str, bytes]:
    """Return the display name and the bytes of the input `name`, within the limit on size."""
    shown, file = open_source(name, samples)
    with file, _reading(shown):
        data = file.read(MAX_BYTES + 1) or b""
        if len(data) > MAX_BYTES:
            raise InputError(TOO_LARGE)
        return shown, data


def open_source(name: str, samples: Sequence[Sample] = ()) -> tuple[str, BinaryIO]:
    """Open the input `name` as `read_source` does, and return its display name and binary file."""
    shown = "stdin" if name == STDIN else name or "''"
    with _reading(shown):
        return shown, _open(name, samples)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Turn an `OSError` from the block into an `InputError` that names the file."""
    with errors_named(name):
        try:
            yield
        except IsADirectoryError:
            raise InputError("is a folder; name a file in it") from None
        except OSError as error:
            raise InputError(f"cannot be read: {str(error.strerror).lower()}") from None


def _open(name: str, samples: Sequence[Sample]) -> BinaryIO:
    if name == STDIN:
        if os.isatty(0):
            print_message("type or paste the input, then press Ctrl-D")
        return os.fdopen(0, "rb", closefd=False)
    path = Path(name)
    bundled = [sample.path for sample in samples if name in (sample.name, sample.path.name)]
    if bundled and not path.is_file():
        return bundled[0].open("rb")
    if name and path.exists():
        return path.open("rb")
    hint = suggestion(path.stem, [sample.name for sample in samples])
    advice = "; `termgrid list` names the bundled ones" if samples else "; check the path"
    raise InputError(f"no such file{hint or advice}")

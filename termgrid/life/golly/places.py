"""Finding the folders of an installed Golly."""

import os
from glob import glob
from pathlib import Path

WHERE_TO_GET = "Golly has many more: install it from https://golly.sourceforge.io"
# On Linux and then macOS: the user's own folder, packages, and an unpacked download.
_DEFAULT_INSTALL_DIRS = (
    "~/.golly",
    "/usr/share/golly",
    "/usr/local/share/golly",
    "/opt/[Gg]olly*",
    "~/Library/Application Support/Golly",
    "/Applications/[Gg]olly*",
    "~/Applications/[Gg]olly*",
    "~/[Gg]olly*",
)


def golly_folders(part: str) -> list[Path]:
    """Return the existing folders called `part`, such as "Rules". TERMGRID_GOLLY names the root."""
    if chosen := os.environ.get("TERMGRID_GOLLY"):
        roots = [os.path.expanduser(chosen)]  # noqa: PTH111
    else:
        matches = (glob(os.path.expanduser(place)) for place in _DEFAULT_INSTALL_DIRS)  # noqa: PTH111, PTH207
        roots = [root for each in matches for root in sorted(each, reverse=True)]  # newest first
    # Unlike Path.is_dir, this does not raise on an unreadable folder.
    return [Path(root, part) for root in roots if os.path.isdir(Path(root, part))]  # noqa: PTH112

"""The "save as" prompt that every scene's save key uses."""

import os
from collections.abc import Callable
from pathlib import Path

from termgrid.files.source import input_would_be_lost
from termgrid.scene import Controls


def ask_where_to_save(
    controls: Controls, proposal: str, save: Callable[[Path], None], holds_input: bool = False
) -> None:
    """Pause and prompt for a file name, with an optional suffix. Confirm before overwriting.

    The scene's input file is rejected, unless `holds_input` says that the output contains it all.
    """

    def on_name(name: str) -> None:
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on an unknown ~user)
        if not path.suffix and not os.path.lexists(path):
            path = Path(f"{path}{Path(proposal).suffix}")
        if controls.is_input(path) and not holds_input:
            raise input_would_be_lost(path)
        if os.path.lexists(path):
            controls.confirm(f"{path} exists. Overwrite it?", lambda: save(path))
        else:
            save(path)

    controls.paused = True
    controls.ask("save as:", on_name, proposal)

"""The dialogue behind every scene's save key."""

import os
from collections.abc import Callable
from pathlib import Path

from termgrid.scene import Controls


def ask_where_to_save(controls: Controls, proposal: str, save: Callable[[Path], None]) -> None:
    """Pause and ask for a name, which may leave out the suffix. Ask again before overwriting."""

    def on_name(name: str) -> None:
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises on an unknown ~user)
        if not path.suffix and not os.path.lexists(path):
            path = Path(f"{path}{Path(proposal).suffix}")
        if os.path.lexists(path):
            controls.confirm(f"{path} exists. Overwrite it?", lambda: save(path))
        else:
            save(path)

    controls.paused = True
    controls.ask("save as:", on_name, proposal)

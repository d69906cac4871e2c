"""Starting the viewer's process, with the same termgrid that the user's program imported."""

import os
import subprocess
import sys
from pathlib import Path

from termgrid.base.signal_mask import signals_blocked

# The viewer ignores Ctrl-C: user code gets it, and ends the player unless it catches it. The user's
# directories come last in `sys.path`, so that they cannot shadow the standard library.
_PROGRAM = """
import importlib.util, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path += {path!r}
spec = importlib.util.spec_from_file_location("termgrid", {package!r})
sys.modules["termgrid"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["termgrid"])
from termgrid.frames.viewer.process import serve
serve()
"""


def start_viewer_process(held_output: int | None) -> "subprocess.Popen[bytes]":
    """Start `process.serve`. `held_output` is the descriptor of the captured output file."""
    package = str(Path(__file__).parents[2] / "__init__.py")
    program = _PROGRAM.format(path=list(map(str, sys.path)), package=package)
    passed = [held_output] if held_output and os.name == "posix" else []
    command = [sys.executable, "-P", "-c", program, *map(str, passed)]
    pipe = subprocess.PIPE
    with signals_blocked("SIGINT"):  # the new process inherits the mask, until it ignores SIGINT
        return subprocess.Popen(command, bufsize=0, stdin=pipe, stderr=pipe, pass_fds=passed)

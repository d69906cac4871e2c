"""Stopping, continuing and killing all the jobs of a program, across process groups.

Run as a script with a session id, this module kills that session. It does not import termgrid.
"""

import os
import sys
import time
from contextlib import suppress

import psutil

_MAX_SWEEPS = 20  # a job may fork between being listed and being stopped
_STOP_TIMEOUT = 0.5  # a process that is waiting for a disk cannot stop at once


def stop_jobs(leader: int) -> list[psutil.Process]:
    """Stop the leader's session and its descendants, and return the processes it stopped.

    Parents are stopped first, or a shell would see its job stop and take the terminal back.
    """
    stopped: list[psutil.Process] = []
    seen: set[psutil.Process] = set()
    for _ in range(_MAX_SWEEPS):
        new = [process for process in _family(leader) if process not in seen]
        if not new:
            break
        seen.update(new)
        for process in new:
            with suppress(psutil.Error):
                if process.status() != psutil.STATUS_STOPPED:  # one stopped by Ctrl-Z must stay so
                    process.suspend()
                    stopped.append(process)
                    _wait_until_stopped(process)
    return stopped


def _wait_until_stopped(process: psutil.Process) -> None:
    """Wait for SIGSTOP to take effect, which happens only when the process next runs."""
    deadline = time.monotonic() + _STOP_TIMEOUT
    still = (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
    while process.status() not in still and time.monotonic() < deadline:
        time.sleep(0.001)


def continue_jobs(stopped: list[psutil.Process]) -> None:
    for process in reversed(stopped):
        with suppress(psutil.Error):
            process.resume()


def kill_session(leader: int) -> None:
    """Kill every process in the session. Daemons that left it, such as tmux, survive."""
    killed: set[psutil.Process] = set()
    for _ in range(_MAX_SWEEPS):
        left = set(_session(leader)) - killed
        if not left:
            break
        killed |= left
        for process in left:
            with suppress(psutil.Error):
                process.kill()


def _session(leader: int) -> list[psutil.Process]:
    members = []
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if os.getsid(pid) == leader:
                members.append(psutil.Process(pid))
    return members


def _family(leader: int) -> list[psutil.Process]:
    """Return the leader's descendants and the rest of its session, each after its parent."""
    family: list[psutil.Process] = []
    with suppress(psutil.Error):
        family.append(psutil.Process(leader))
        family += family[0].children(recursive=True)
    return family + [process for process in _session(leader) if process not in family]


if __name__ == "__main__":
    kill_session(int(sys.argv[1]))

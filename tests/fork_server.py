"""Starts termgrid in a process of its own, in a tenth of the time that `python -m` takes.

A server imports everything once, and forks for each run. A run gets its own descriptors, session,
folder and environment, and ends as Python always does. Tests of start-up itself use a new Python.
"""

import fcntl
import json
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import termios
from functools import cache
from importlib import import_module


class ForkedTermgrid:
    """A forked termgrid process, with the subset of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, descriptors, env, controlling=False):
        self.returncode = None
        news, news_end = os.pipe()
        request = json.dumps([arguments, dict(env), os.getcwd(), controlling])  # noqa: PTH109
        socket.send_fds(_server(), [request.encode()], [*descriptors, news_end])
        os.close(news_end)
        self._news = os.fdopen(news, "rb", buffering=0)
        self.pid = int(self._news.readline())

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._news], [], [], timeout)[0]:
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def wait(self, timeout=60):
        assert self.poll(timeout) is not None, "it is still running"
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def take_the_terminal(controlling):
    for number in (signal.SIGINT, signal.SIGQUIT):  # which a shell ignores for a background job
        signal.signal(number, signal.SIG_DFL)
    if controlling:
        fcntl.ioctl(1, termios.TIOCSCTTY, 0)


@cache
def _server():
    ours, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
    # The server exits at EOF on its stdin, which comes when this process exits.
    command = [sys.executable, __file__, str(theirs.fileno())]
    _server.process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        pass_fds=[theirs.fileno()],
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "LC_ALL": "C.UTF-8"},
    )
    theirs.close()
    return ours


def _serve(connection):
    """Fork for each request. Return only in the forked child, with its request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while connection in select.select([connection, sys.stdin], [], [])[0]:
        request, (*descriptors, news), _, _ = socket.recv_fds(connection, 1 << 20, 4)
        if os.fork() == 0:  # this process waits for the run and reports its exit code
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            if (pid := os.fork()) == 0:
                os.close(news)
                return descriptors, *json.loads(request)
            for descriptor in descriptors:
                os.close(descriptor)
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
            os._exit(0)
        for descriptor in (*descriptors, news):
            os.close(descriptor)
    sys.exit()


def _become(descriptors, arguments, env, folder, controlling):
    os.setsid()
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
        os.close(descriptor)
    take_the_terminal(controlling)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:1] = [folder, *filter(None, env.get("PYTHONPATH", "").split(os.pathsep))]
    sys.argv[1:] = arguments
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False)
        vars(sys).update({name: stream, f"__{name}__": stream})


if __name__ == "__main__":
    import pyghostty  # noqa: F401

    import termgrid.cli

    for module in pkgutil.walk_packages(termgrid.__path__, "termgrid."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    with socket.socket(fileno=int(sys.argv[1])) as connection:
        run = _serve(connection)
    _become(*run)
    sys.exit(termgrid.cli.main())

"""Another program's terminal: the emulator, the program on its pseudo-terminal, and recordings.

a program (`program.py`) -------.
                                +--> bursts --> `cutter.py`, with the emulator --> screens
a recording (`recordings.py`) --'
"""

TERM = "xterm-256color"  # the child's $TERM, unless the real terminal has fewer colours

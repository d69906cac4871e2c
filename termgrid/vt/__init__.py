"""Another program's terminal: the emulator, the program on its pseudo-terminal, and recordings.

a program (`program.py`) -------.
                                +--> bursts --> `cutter.py`, with the emulator --> screens
a recording (`recordings.py`) --'
"""

TERM = "xterm-256color"  # what a program is told, unless the real terminal has fewer colours

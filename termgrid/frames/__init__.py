"""`termgrid play` and `run`: frames from an external program, stored and played as a scene.

If a program's output was misread, look here:

    printed text, from a pipe or a file   `printed/`
    a terminal's output, or a recording   `termgrid/vt/cutter.py`
    one of those mistaken for the other   `sources.py`, then `output.py`
    Python values                         `converter.py`, `grids.py`, `points.py`, `orientation.py`

Each path produces `Frame`s. `feed.py` collects the frames, `store.py` keeps them, and `scene.py`
plays them with the help of `picture.py` and `ui/`.
"""

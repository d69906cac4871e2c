"""Showing or recording the user's Python frames from a second process.

User code keeps its own process and main thread, so it runs as it would without termgrid, and the
player stays responsive whatever that code is doing.

    user process (`link.py`)   -- setup, frames, a request, the end -->  `process.py`
                               <-- frame allowance, terminal released, exit reason --

`playing.py` uses the link for `termgrid.play`, and `showing.py` for `termgrid.show`.
"""

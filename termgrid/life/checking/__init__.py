"""Checking a user's Life program by its output, in four steps that `search.py` runs in order.

`read.py`      output  -> screens, aligned so that each cell keeps its position
`find.py`      screens -> readings: guesses at where the board is, most likely first
`prove.py`     reading -> a verdict or a refusal, once `audit.py` has accepted the reading
`explain.py`   verdict -> text and JSON

Only the first two steps are heuristic. These terms are used throughout:

screen       one frame of output, with any headings, borders and counters
symbol       a number for what one position on a screen shows: a character, and perhaps a colour
board        the live and dead cells on one screen
field        the grid that the program computes, which may be larger than its boards
step         a function from one generation to the next, correct or buggy
transition   the change from one board to the next, with the board that a step predicts
skip         the generations in a transition: 1, unless the program leaves some out
"""

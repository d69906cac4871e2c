"""Finding the frames and captions in text that a program printed.

`splitter.py` is the entry point. If printed output was misread, check these steps:

    `clears.py`               finds screen clears, and any cursor move that needs the emulator
    `lines.py`                where there are no clears, chooses one of the next two
    `split_by_appearance.py`  ends a frame at blank lines, headings and rulers
    `split_by_row_count.py`   ends a frame after `--rows N` rows
    `split_by_period.py`      guesses the height of frames that have no separator
    `line_kinds.py`           decides whether a line is a row of the picture or a caption
    `page.py`                 separates one frame from the captions above and below it
    `layout.py`               puts a frame's characters and colours into cells
"""

"""The player in a notebook: self-contained HTML, with the frames encoded inside it."""

"""Changing cells by hand: drawing, selecting, stamping and pasting."""

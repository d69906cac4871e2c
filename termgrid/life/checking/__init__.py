"""Comparing the frames that someone's own Life printed with the true ones."""

"""Soup search: worker processes take each soup's census, and the results are tallied."""

"""The files that hold Life patterns."""

"""Life on the command line: its options, the world that they open, and printed answers."""

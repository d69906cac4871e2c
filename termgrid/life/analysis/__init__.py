"""What a pattern is and becomes: its fate, its census, and the ships that leave it."""

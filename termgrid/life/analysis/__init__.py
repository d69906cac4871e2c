"""Pattern analysis: classification (fate), object census, and escaping spaceships."""

"""`termgrid run`: a program on a pseudo-terminal, shown live and kept as frames."""

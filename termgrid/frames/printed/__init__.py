"""From what a program prints, on a pipe, a terminal or in a cast, to its frames."""

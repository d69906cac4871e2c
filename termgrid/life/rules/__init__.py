"""The rule families, and the parsers that turn their text into decision trees."""

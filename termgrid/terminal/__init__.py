"""The user's real terminal. Only this package imports blessed, and `painter` does not."""

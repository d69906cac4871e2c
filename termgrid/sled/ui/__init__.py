"""The sled's terminal UI. The model does not import this package."""

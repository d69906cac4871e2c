"""A film on screen. The model imports none of this."""

"""The sled on screen. The model imports none of this."""

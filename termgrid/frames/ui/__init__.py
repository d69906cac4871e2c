"""Another program's frames on screen. The model imports none of this."""

"""`termgrid play`: frames from anyone's program, kept so that they can be played like any scene."""

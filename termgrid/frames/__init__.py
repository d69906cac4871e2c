"""`termgrid play`: frames from anyone's program, stored so that they play like any scene."""

"""What bare `termgrid` shows. The menu is itself a scene, whose frames are its preview's."""

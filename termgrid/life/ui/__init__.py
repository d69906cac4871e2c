"""Life on screen: the camera, the picture and the keys. The model imports none of this."""

"""Finding, decoding and unwrapping input, and writing files whole."""

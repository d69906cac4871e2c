"""Reading, decoding and writing files, and telling stderr how long work is going."""

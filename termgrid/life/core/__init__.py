"""Life's core: the code that steps cells, and the quadtrees that HashLife works on."""

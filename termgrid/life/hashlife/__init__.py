"""HashLife: quadtree nodes and their remembered futures, in C and in a Python twin."""

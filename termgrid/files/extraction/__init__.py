"""Taking a grid out of the post, the program or the data that holds it."""

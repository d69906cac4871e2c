"""The census: separating a settled pattern into objects, and naming them."""

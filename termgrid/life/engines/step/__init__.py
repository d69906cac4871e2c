"""One step of a rule: on bits for Life-like rules, and through a tree for any."""

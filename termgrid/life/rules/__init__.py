"""The families of rules, each read from its text into a decision tree."""

"""Reading the rules, patterns and Life Lexicon of an installed Golly, in place."""

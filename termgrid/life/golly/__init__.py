"""Reading an installed Golly's rules, patterns and Life Lexicon, where they lie."""

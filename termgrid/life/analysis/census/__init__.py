"""What a pattern leaves when it has settled: its objects, told apart and named."""

"""From a path, a bundled name or stdin to clean text, the same way for every scene."""

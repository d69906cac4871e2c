"""Playing a scene: time, keys, prompts, status and help. No I/O; the clock is passed in."""

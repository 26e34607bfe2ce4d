"""Special attacks that are a creature's own."""

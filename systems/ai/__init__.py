"""Players that are programs. Each is given its side's belief, never the world."""

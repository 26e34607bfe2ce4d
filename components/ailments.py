"""What the plain conditions need to remember."""

"""The middle panel's tabs. Each has `draw(surface, room)`."""

"""Geometry, dice, the world and its drafts, odds, phases and modifier stacks. Nothing here names an ability."""

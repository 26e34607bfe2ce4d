"""The game's screen: a file for each part of it, and `Screen`, which holds them together."""

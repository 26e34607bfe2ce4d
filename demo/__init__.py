"""The game in a window. `game` knows what is going on, `screen` shows it, with the kit in `board` and `widgets`.

Nothing is imported here, so that `installation` can speak up when pygame cannot be loaded.
"""

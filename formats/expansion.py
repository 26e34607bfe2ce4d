"""Bounds on what names in content stand for: a few lines that name one another could grow without end."""

from ..errors import InvalidValueError

DEPTH_LIMIT = 48
"""Below the nesting limit of files, so that a save, which wraps each entry in a few more levels, still opens."""
TABLE_LIMIT = 50_000


class Expansion:
    """Entered once for each table or list that an entry comes to hold."""

    def __init__(self) -> None:
        self._depth = self._tables = 0

    def __enter__(self) -> None:
        self._tables = self._tables + 1 if self._depth else 1
        if self._depth >= DEPTH_LIMIT:
            raise InvalidValueError(f"with all that it names, it nests deeper than the limit of {DEPTH_LIMIT} levels")
        if self._tables > TABLE_LIMIT:
            raise InvalidValueError(f"with all that it names, it holds more than the limit of {TABLE_LIMIT:,} tables")
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1

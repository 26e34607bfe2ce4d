"""The game's sentences and figures in one language."""

from fractions import Fraction

from ...engine.geometry import Cell, measure
from ...formats.lengths import customary_unit
from ...formats.messages import Messages, capitalized

_BEARINGS = (("north-west", "north", "north-east"), ("west", "overhead", "east"), ("south-west", "south", "south-east"))
_ROUNDS_IN = {"day": 14400, "hour": 600, "minute": 10}


class Words:
    """Call it with a key of `game.toml`."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.messages = Messages(lang, unit=customary_unit(lang))

    def __call__(self, key: str, /, **values: object) -> str:
        return self.messages(f"game.{key}", **values)

    def get(self, key: str, fallback: str, /, **values: object) -> str:
        """For a key made from a scenario's or a host's own word, which may have no sentence."""
        return self(key, **values) if f"game.{key}" in self.messages else fallback

    def name(self, name: str) -> str:
        """A creature, item, spell or condition, to stand inside a sentence."""
        named = self.messages.name(name)
        return self.get(f"term.{name.replace(' ', '-')}", named) if named == name else named

    def label(self, name: str) -> str:
        """The same, to stand alone."""
        return capitalized(self.name(name))

    def number(self, value: float | Fraction) -> str:
        """To one decimal, if it has any."""
        return f"{float(value):.1f}".removesuffix(".0").replace(".", self("units.decimal-mark"))

    def percent(self, chance: Fraction) -> str:
        """Never rounded to a certainty that it is not."""
        points = 100 * float(chance)
        return self("units.percent", amount=self.number(min(max(points, 0.1), 99.9) if 0 < chance < 1 else points))

    def time(self, rounds: int) -> str:
        """In the largest unit that it fills exactly or at least twice, to the nearest one."""
        fits = ((unit, size) for unit, size in _ROUNDS_IN.items() if rounds == size or rounds >= 2 * size)
        unit, size = next(fits, ("round", 1))
        count = (rounds + size // 2) // size
        return self(f"units.{unit}s" if count > 1 else f"units.{unit}" if count else "units.moment", count=count)

    def bearing(self, offset: Cell) -> str:
        """The nearest of the eight."""
        dx, dy, _ = measure.heading((*offset, 0))
        return self(f"bearing.{_BEARINGS[dy + 1][dx + 1]}")

    def height(self, z: int) -> str:
        return self("units.up" if z > 0 else "units.down" if z else "units.ground", length=self.length(abs(z)))

    def length(self, squares: float) -> str:
        return self.messages.length(squares)

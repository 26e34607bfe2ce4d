"""Dice notation, and the exact distribution of a total."""

import re
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from ..errors import InvalidValueError

MAX_DICE = 1000
MAX_SIDES = 1000
_TERM = re.compile(r"([+-])(?:(\d{0,9})d(\d{1,9}|%)|(\d{1,9}))", re.ASCII)


class Dice(Struct, frozen=True):
    """Groups of (count, sides), and a flat bonus. A negative count subtracts."""

    groups: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    def __post_init__(self) -> None:
        if sum(abs(count) for count, _ in self.groups) > MAX_DICE or any(n > MAX_SIDES for _, n in self.groups):
            raise InvalidValueError(f"{self} is past the limit of {MAX_DICE} dice of {MAX_SIDES} sides")

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return Dice(self.groups, self.bonus + other)
        return Dice(self.groups + other.groups, self.bonus + other.bonus)

    def __mul__(self, times: int) -> "Dice":
        """These dice and their bonus, rolled several times."""
        return Dice(tuple((count * times, sides) for count, sides in self.groups), self.bonus * times)

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        return (text + f"{self.bonus:+}" if self.bonus or not text else text).removeprefix("+")

    @property
    def lowest(self) -> int:
        return self.bonus + sum(min(count, count * sides) for count, sides in self.groups)

    @property
    def highest(self) -> int:
        return self.bonus + sum(max(count, count * sides) for count, sides in self.groups)


class Roll(Struct, frozen=True):
    """Dice as they fell. In a branch of the odds only the total is known, and `faces` is empty."""

    dice: str
    total: int
    faces: tuple[int, ...] = ()


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read notation such as "2d6+3", "d20", "d%" or "1d8+1d6-1"."""
    compact = re.sub(r"\s*([+-])\s*", r"\1", re.sub("[−–—]", "-", text.strip().lower()))
    compact = compact if compact.startswith(("+", "-")) else "+" + compact
    if _TERM.sub("", compact):
        raise InvalidValueError(f"cannot read the dice {text!r}; write them like 2d6+3")
    groups, bonus = [], 0
    for sign, count, sides, flat in _TERM.findall(compact):
        if flat:
            bonus += int(sign + flat)
        elif sides != "%" and int(sides) == 0:
            raise InvalidValueError(f"the dice {text!r} have no sides")
        else:
            groups.append((int(sign + (count or "1")), 100 if sides == "%" else int(sides)))
    return Dice(tuple(groups), bonus)


@lru_cache(maxsize=256)
def ways_to_roll(groups: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """In how many ways each total comes up, from the lowest to the highest."""
    ways = [1]
    for count, sides in groups:
        for _ in range(abs(count)):
            sums = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return tuple(ways)

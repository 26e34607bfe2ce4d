"""Numbers that the odds leave open, so that one run of a rule serves for every value on which it would act alike.

Two are open at most: the total of one roll, and either the damage that one creature has taken so far or a second roll.
A rule may add to them and compare them. Each comparison that could go either way is a branch, like a die. Anything
else raises `NotOpenError`, and the step is run again with plain numbers, so no rule can tell the difference.
"""

from collections.abc import Callable
from math import gcd
from typing import Any, NoReturn, TypeAlias

Slopes: TypeAlias = tuple[int, int]
"""How much of the damage so far, and how much of the roll, is in a number."""

SO_FAR: Slopes = (1, 0)
ROLLED: Slopes = (0, 1)
BOTH: Slopes = (1, 1)
_FAR = 1 << 62


class NotOpenError(BaseException):
    """A rule needs the very value. It is no `Exception`, so that no rule catches it."""

    def __init__(self, slopes: Slopes, stride: int = 1) -> None:
        super().__init__(slopes)
        self.slopes, self.stride = slopes, stride
        """If above 1, it would be enough to know the remainder of the roll when divided by this."""


class Region:
    """The values that are still possible on this branch: a range for each of the two, and one for their sum."""

    def __init__(self, pick: Callable[[], bool]) -> None:
        self._pick = pick
        self.bounds = {SO_FAR: (0, 0), ROLLED: (0, 0), BOTH: (-_FAR, _FAR)}
        self.closed = False
        """Set once the step is over. Any number that is still open then has been stored where it cannot be followed."""

    def open(self, slopes: Slopes, least: int, most: int) -> Any:
        self.bounds[slopes] = least, most
        return Unknown(self, slopes, 0)

    def _range(self, slopes: Slopes) -> tuple[int, int]:
        (least, most), (low, high) = self.bounds[slopes], self.bounds[BOTH]
        if slopes == BOTH:
            first, second = self.bounds[SO_FAR], self.bounds[ROLLED]
            return max(least, first[0] + second[0]), min(most, first[1] + second[1])
        other = self.bounds[ROLLED if slopes == SO_FAR else SO_FAR]
        return max(least, low - other[1]), min(most, high - other[0])

    def reaches(self, slopes: Slopes, threshold: int) -> bool:
        """Whether so much of each is at least `threshold`. If it may be either, this branch takes one of the two."""
        if (common := gcd(*slopes)) > 1:
            return self.reaches((slopes[0] // common, slopes[1] // common), -(-threshold // common))
        if (opposite := (-slopes[0], -slopes[1])) in self.bounds:
            return not self.reaches(opposite, 1 - threshold)
        if self.closed or slopes not in self.bounds:
            raise NotOpenError(slopes)
        least, most = self._range(slopes)
        if not least < threshold <= most:
            return least >= threshold
        reached = self._pick()
        self.bounds[slopes] = (threshold, most) if reached else (least, threshold - 1)
        return reached


class Unknown:
    """`offset`, plus so much of each open number."""

    __slots__ = ("_region", "offset", "slopes")

    def __init__(self, region: Region, slopes: Slopes, offset: int) -> None:
        self._region, self.slopes, self.offset = region, slopes, offset

    @property  # type: ignore[misc]
    def __class__(self) -> type[int]:  # type: ignore[override]
        return int  # for a rule that asks `isinstance`

    def _made(self, first: int, second: int, offset: int) -> Any:
        return Unknown(self._region, (first, second), offset) if first or second else offset

    def _plus(self, other: Any, sign: int) -> Any:
        (first, second), offset = parts_of(other) if isinstance(other, int) else self._give_up()
        return self._made(self.slopes[0] + sign * first, self.slopes[1] + sign * second, self.offset + sign * offset)

    def __add__(self, other: Any) -> Any:
        return self._plus(other, 1)

    def __sub__(self, other: Any) -> Any:
        return self._plus(other, -1)

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    def __neg__(self) -> Any:
        return self * -1

    def __mul__(self, factor: Any) -> Any:
        if type(factor) not in (int, bool):
            self._give_up()
        return self._made(self.slopes[0] * factor, self.slopes[1] * factor, self.offset * factor)

    def __floordiv__(self, divisor: Any) -> Any:
        if type(divisor) is not int or self.slopes[0] % divisor:
            self._give_up()
        if self.slopes[1] % divisor:
            raise NotOpenError(self.slopes, abs(divisor) // gcd(self.slopes[1], divisor))
        return self._made(self.slopes[0] // divisor, self.slopes[1] // divisor, self.offset // divisor)

    def _exceeds_by(self, other: Any, least: int) -> bool:
        slopes, offset = parts_of(self - other)
        return self._region.reaches(slopes, least - offset) if any(slopes) else offset >= least

    def __ge__(self, other: Any) -> bool:
        return self._exceeds_by(other, 0)

    def __gt__(self, other: Any) -> bool:
        return self._exceeds_by(other, 1)

    def __lt__(self, other: Any) -> bool:
        return not self._exceeds_by(other, 0)

    def __le__(self, other: Any) -> bool:
        return not self._exceeds_by(other, 1)

    def __eq__(self, other: Any) -> bool:
        return other is not None and self >= other and self <= other

    def __bool__(self) -> bool:
        return not self == 0  # noqa: SIM201 (`!=` is made from `==`)

    def _give_up(self, *_: Any) -> NoReturn:
        raise NotOpenError(self.slopes)

    __radd__, __rmul__ = __add__, __mul__
    __hash__ = __index__ = __int__ = __float__ = __repr__ = __format__ = __getattr__ = __round__ = __abs__ = _give_up
    __truediv__ = __rtruediv__ = __rfloordiv__ = __mod__ = __rmod__ = __divmod__ = __rdivmod__ = __pos__ = _give_up
    __pow__ = __rpow__ = __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = __invert__ = __trunc__ = _give_up
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __reduce_ex__ = _give_up


def parts_of(number: Any) -> tuple[Slopes, int]:
    return (number.slopes, number.offset) if type(number) is Unknown else ((0, 0), number)

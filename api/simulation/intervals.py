"""Confidence intervals at 95%. Sums are whole numbers, so the order of the fights cannot change a digit."""

from math import sqrt
from statistics import NormalDist

from .results import Estimate

_Z = NormalDist().inv_cdf(0.975)
_DIGITS = 6


def _estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(*(round(figure, _DIGITS) + 0.0 for figure in (value, low, high)))  # never -0.0


def per_fight(total: int, fights: int) -> float:
    return round(total / max(1, fights), _DIGITS)


def rate(count: int, fights: int) -> Estimate:
    """Wilson's interval, which stays honest at 0% and at 100%."""
    if not fights:
        return Estimate(0.0, 0.0, 1.0)
    middle = (count + _Z**2 / 2) / (fights + _Z**2)
    margin = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
    return _estimate(count / fights, middle - margin, middle + margin)


def paired_rates(gained: int, lost: int, fights: int) -> Estimate:
    """Bonett and Price's interval for a difference of rates on the same trials: one more of each kind of change."""
    up, down = (gained + 1) / (fights + 2), (lost + 1) / (fights + 2)
    margin = _Z * sqrt((up + down - (up - down) ** 2) / (fights + 2))
    return _estimate((gained - lost) / max(1, fights), max(-1, up - down - margin), min(1, up - down + margin))


class Moments:
    """Enough about a series of whole numbers for its mean and the normal interval around it."""

    def __init__(self) -> None:
        self._count = self._total = self._squares = 0

    def add(self, value: int) -> None:
        self._count += 1
        self._total += value
        self._squares += value * value

    def mean(self) -> Estimate:
        count = max(1, self._count)
        variance = (count * self._squares - self._total**2) / (count * max(1, count - 1))
        mean, margin = self._total / count, _Z * sqrt(variance / count)
        return _estimate(mean, mean - margin, mean + margin)

"""A simulation's figures as a reader of each language writes them."""

from collections import Counter
from math import ceil

from ...formats.messages import Messages
from .results import CreatureFigures, Estimate, Simulation

_MOST_BARS = 16


class Wording:
    def __init__(self, lang: str) -> None:
        self._say = Messages(lang)
        self.name = self._say.name

    def __call__(self, key: str, /, **values: object) -> str:
        return self._say(f"simulation.{key}", **values)

    def number(self, value: float, digits: int = 1, sign: str = "") -> str:
        text = f"{value:{sign}z.{digits}f}"
        return text.replace(".", ",") if self._say.lang == "fr" else text

    def percent(self, share: float) -> str:
        return self("percent", value=self.number(100 * share))

    def rate_interval(self, rate: Estimate) -> str:
        return self("interval", low=self.percent(rate.low), high=self.percent(rate.high))

    def interval(self, mean: Estimate, scale: int = 1, digits: int = 1, sign: str = "") -> str:
        low, high = (self.number(scale * end, digits, sign) for end in (mean.low, mean.high))
        return self("interval", low=low, high=high)

    def heading(self, result: Simulation) -> str:
        seeds = {"first": result.seed, "last": result.seed + max(0, result.runs - 1)}
        return self("heading", title=self.name(result.title), runs=result.runs, **seeds)

    def creature(self, figures: CreatureFigures) -> str:
        return self("latecomer", name=self.name(figures.name)) if figures.latecomer else self.name(figures.name)

    def not_automated(self, result: Simulation) -> list[str]:
        """A line for each creature, of the variant too. Those that have the same abilities share one."""
        sharing: dict[tuple[str, ...], list[str]] = {}
        for creature, names in ((result.versus or result).not_automated | result.not_automated).items():
            sharing.setdefault(names, []).append(self.name(creature))
        return [
            self("abilities", creature=", ".join(creatures), names=", ".join(map(self.name, names)))
            for names, creatures in sharing.items()
        ]


def histogram(*results: Simulation) -> dict[str, list[int]]:
    """How many fights of each result fall in each span of rounds. A few very long ones share the last span."""
    together = sum((Counter(result.lengths) for result in results), Counter[int]())
    if not together:
        return {}
    shortest, longest = min(together), max(together)
    usual, left = longest, together.total() // 20
    for usual in sorted(together, reverse=True):
        if (left := left - together[usual]) < 0:
            break
    width = ceil((usual - shortest + 1) / _MOST_BARS)
    starts = range(shortest, min(longest, shortest + width * _MOST_BARS) + 1, width)
    spans = [(start, longest if start == starts[-1] else start + width - 1) for start in starts]
    return {
        f"{first}-{last}" if last > first else str(first): [
            sum(count for rounds, count in result.lengths.items() if first <= rounds <= last) for result in results
        ]
        for first, last in spans
    }

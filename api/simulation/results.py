"""What a simulation gives. It is plain data, and holds no timings."""

from typing import Any

import msgspec
from msgspec import Struct

FORMAT = 1


class Estimate(Struct, frozen=True):
    """A rate or a mean, with its 95% confidence interval."""

    value: float
    low: float
    high: float


class FightSummary(Struct, frozen=True):
    """One fight. `dead`, `down` and `damage_taken` are of the creatures that the player's side began with."""

    seed: int
    winner: str | None
    rounds: int
    dead: int
    down: int
    """Out of the fight at its end: dead, dying, unconscious or stone."""
    damage_taken: int
    damage_dealt: int


class CreatureFigures(Struct, frozen=True):
    """Damage is the mean of a fight, lethal plus nonlethal."""

    name: str
    side: str
    latecomer: bool
    """Whether it was summoned, raised or split off. The row then stands for all such of its name and side."""
    dead: Estimate
    down: Estimate
    damage_dealt: float
    damage_taken: float


class RuleFigures(Struct, frozen=True):
    """What one rule did to one side in the mean fight."""

    rule: str
    name: str
    """The weapon, spell or ability that it came by, if any."""
    against: str
    damage: float
    dead: float
    down: float


class Difference(Struct, frozen=True):
    """The variant less the original, fight by fight. Pairing the seeds takes much of the luck out."""

    win_rate: Estimate
    rounds: Estimate
    dead: Estimate
    damage_taken: Estimate
    gained: int
    """The fights that the player's side wins only in the variant."""
    lost: int
    changed: int
    """The fights that end differently in any way."""


class Simulation(Struct, frozen=True, kw_only=True):
    """The fights of the seeds from `seed` to `seed + runs - 1`."""

    title: str
    player: str
    """The side from whose point of view a fight is good or bad."""
    seed: int
    runs: int
    planned: int
    """More than `runs` while it is under way, or if it was stopped."""
    not_automated: dict[str, tuple[str, ...]]
    """Each creature's abilities that no rule acts on, and that these figures therefore leave out."""
    wins: dict[str, int]
    win_rates: dict[str, Estimate]
    draws: int
    """The fights that nobody won, the unfinished included."""
    unfinished: int
    """Those that were still going at the limit of rounds."""
    rounds: Estimate
    lengths: dict[int, int]
    """How many fights took each number of rounds."""
    creatures: tuple[CreatureFigures, ...]
    rules: tuple[RuleFigures, ...]
    typical: FightSummary | None
    worst: FightSummary | None
    versus: "Simulation | None" = None
    difference: Difference | None = None

    @property
    def complete(self) -> bool:
        return self.runs == self.planned

    @property
    def win_rate(self) -> Estimate:
        """That of the player's side."""
        return self.win_rates[self.player]

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON."""
        return {"stonegaze": "simulation", "format": FORMAT, **msgspec.to_builtins(self, str_keys=True)}

    def to_csv(self) -> str:
        """A row for each figure. A name that a spreadsheet would not take for text begins with an apostrophe."""
        from .spreadsheets import figures_csv

        return figures_csv(self)

    def to_svg(self, lang: str = "en") -> str:
        """A chart of the win rates, the lengths of the fights, and who ends up down."""
        from .chart import chart

        return chart(self, lang)


class SimulationInterrupted(KeyboardInterrupt):
    """Ctrl-C, with the fights that had been played by then."""

    def __init__(self, partial: Simulation) -> None:
        super().__init__()
        self.partial = partial

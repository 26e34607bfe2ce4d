"""Turns what the person has chosen and is pointing at into an action. Whether it is allowed is for the engine."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import structs

from ...components.magic import Spell
from ...components.turns import Action
from ...engine.geometry import Cell
from ...engine.geometry.features import EFFECT, cells_beside, unit_edges
from ...engine.geometry.walking import STEPS
from ...systems.actions import Attack, Cast, Charge, FiveFootStep, FullAttack, Move, OpenDoor, Run, UseItem, Withdraw
from ...systems.views import Figure
from .advice import Advice
from .match import Match
from .scene import cells_of, has_fallen
from .words import Words

Mode: TypeAlias = Literal["obvious", "move", "step", "run", "withdraw", "attack", "full-attack", "charge", "magic"]


class Spot(NamedTuple):
    """Where the person is pointing: a square, and the nearest grid corner."""

    cell: Cell
    corner: Cell
    across: Cell | None = None
    """The square on the other side, when the pointer is on an edge."""


class Magic(NamedTuple):
    """A spell or an item that is being aimed."""

    action: Cast | UseItem
    spell: Spell


@dataclass(frozen=True)
class Tactics:
    """A hero's standing options. They last from turn to turn."""

    weapon: str | None = None
    ammunition: str | None = None
    power_attack: int = 0
    defensively: bool = False
    nonlethal: bool = False
    two_weapons: bool = False
    rapid_shot: bool = False
    tumble: bool = False
    cast_defensively: bool = False


class Orders:
    def __init__(self, match: Match, words: Words) -> None:
        self.match, self.words = match, words
        self.mode: Mode = "obvious"
        self.magic: Magic | None = None
        self.picked: tuple[int, ...] = ()
        """Targets set aside for the first missiles of a spell."""
        self.notice = ""
        """Why the latest order was refused."""
        self._tactics: dict[int, Tactics] = {}
        self._advice = Advice(match, words.lang)

    @property
    def advice(self) -> Advice:
        if self._advice.scene is not self.match.scene or self._advice.lang != self.words.lang:
            self._advice = Advice(self.match, self.words.lang)
        return self._advice

    @property
    def hero(self) -> int:
        assert self.match.hero is not None, "orders are given on a hero's turn"
        return self.match.hero

    @property
    def sheet(self) -> dict[str, Any]:
        return self.match.scene.sheets[self.hero]

    @property
    def tactics(self) -> Tactics:
        """Without a weapon or ammunition that is no longer at hand."""
        tactics = self._tactics.get(self.hero, Tactics())
        if all(attack["name"] != tactics.weapon for attack in self.sheet["attacks"]):
            tactics = replace(tactics, weapon=None)
        if all(item["name"] != tactics.ammunition for item in self.sheet["items"]):
            tactics = replace(tactics, ammunition=None)
        return tactics

    def set_tactic(self, field: str, value: Any) -> None:
        self._tactics[self.hero] = replace(self.tactics, **{field: value})

    def choose(self, mode: Mode, magic: Magic | None = None) -> None:
        self.mode, self.magic, self.picked, self.notice = mode, magic, (), ""

    def give(self, action: Action) -> None:
        """Carry out an action, or say why not."""
        self.notice = self.advice.refusal(action)
        if not self.notice:
            self.match.do(action)
            self.choose("obvious")

    def click(self, spot: Spot, *, more_to_come: bool = False) -> None:
        action = self.action_at(spot)
        if action is None:
            return
        if more_to_come and isinstance(action, Cast | UseItem) and action.targets and not self.advice.refusal(action):
            self.picked = action.targets
        else:
            self.give(action)

    def action_at(self, spot: Spot) -> Action | None:
        if self.magic:
            return self._aimed(self.magic, spot)
        if self.mode == "obvious" and (opening := self._opening(spot)):
            return opening
        if spot.cell not in self.match.scene.explored and not self.match.scene.figure_at(spot.cell):
            return None
        return self._obvious(spot.cell) if self.mode == "obvious" else self._in_mode(self.mode, spot.cell)

    def why_not(self, mode: Mode) -> str:
        """Why a mode is of no use just now, judging by each foe and each neighbouring square. Empty if it is."""
        scene = self.match.scene
        foes = [foe.at[:2] for foe in scene.foes_from(self.hero)]
        if mode == "charge" and not foes:
            return self.words("hint.no-foe")
        around = [cell for cell in _around(scene.figures[self.hero]) if scene.grid.contains(cell)]
        cells = foes if mode == "charge" else foes + around if mode in ("attack", "full-attack") else around
        return self.advice.common_refusal(filter(None, (self._in_mode(mode, cell) for cell in cells)))

    def offense(self) -> dict[str, Any]:
        """The hero's tactics, as the keywords of an attack."""
        tactics = self.tactics
        fields = {name: getattr(tactics, name) for name in ("weapon", "ammunition", "power_attack", "defensively")}
        return {**fields, "nonlethal": tactics.nonlethal or None}

    def _in_mode(self, mode: Mode, cell: Cell) -> Action | None:
        hero, scene, tactics = self.hero, self.match.scene, self.tactics
        figure = scene.figure_at(cell)
        target, at = (figure.id, None) if figure else (None, cell)
        match mode:
            case "attack":
                return Attack(hero, target, at, **self.offense())
            case "full-attack":
                others = tuple(foe.id for foe in scene.foes_from(hero) if figure and foe.id != target)
                then = tuple(foe for foe in others if not self.advice.refusal(Attack(hero, foe, **self.offense())))
                return FullAttack(hero, target, at, then, tactics.two_weapons, tactics.rapid_shot, **self.offense())
            case "charge":
                return Charge(hero, figure.id, **self.offense()) if figure else None
            case "step":
                return FiveFootStep(hero, cell)
            case "run":
                return Run(hero, cell)
            case "withdraw":
                return Withdraw(hero, cell)
        return Move(hero, cell, tumble=tactics.tumble)

    def _obvious(self, cell: Cell) -> Action | None:
        hero, scene = self.hero, self.match.scene
        figure = scene.figure_at(cell)
        if figure and not has_fallen(figure):
            if figure.side == scene.side:
                return None
            attack = Attack(hero, figure.id, **self.offense())
            return self._approach(figure) or attack if self.advice.preview(attack).reason == "out-of-reach" else attack
        return self._walk_to(cell)

    def _opening(self, spot: Spot) -> OpenDoor | None:
        """A shut door is pointed at in its square; a thin one on its edge, or from the square just behind it."""
        scene = self.match.scene
        if scene.figure_at(spot.cell) and spot.across is None:
            return None
        pairs = [{spot.cell, other} for other in (spot.across, *cells_of(scene.figures[self.hero]))]
        for number, door in enumerate(scene.grid.doors):
            edges = (set(edge) for run in door.edges for edge in unit_edges(*run))
            is_known = not scene.explored.isdisjoint(cells_beside(door))
            if is_known and not door.open and (spot.cell in door.cells or any(edge in pairs for edge in edges)):
                return OpenDoor(self.hero, number)
        return None

    def _walk_to(self, cell: Cell) -> Action:
        step = FiveFootStep(self.hero, cell)
        return Move(self.hero, cell, tumble=self.tactics.tumble) if self.advice.refusal(step) else step

    def _approach(self, foe: Figure) -> Action | None:
        """The shortest way to a square beside a foe."""
        scene, hero = self.match.scene, self.hero
        steps = {cell: 0 for cell in _around(scene.figures[hero]) if not self.advice.refusal(FiveFootStep(hero, cell))}
        costs = self.advice.reachable(hero, self.tactics.tumble) | steps
        beside = [c for c in _around(foe) if c in costs and scene.grid.has_line(EFFECT, c, 1, foe.at, foe.space)]
        return self._walk_to(min(beside, key=costs.__getitem__)) if beside else None

    def _aimed(self, magic: Magic, spot: Spot) -> Action | None:
        action, area = structs.replace(magic.action, defensively=self.tactics.cast_defensively), magic.spell.area
        if area:
            aims = {"aura": None, "emanation": spot.corner}
            return structs.replace(action, at=aims.get(area.shape, spot.cell))
        figure = self.match.scene.figure_at(spot.cell)
        if figure is None:
            return None
        if magic.spell.missiles:
            return structs.replace(action, targets=(*self.picked, figure.id))
        return structs.replace(action, target=figure.id)


def _around(figure: Figure) -> list[Cell]:
    own = cells_of(figure)
    return sorted({(x + dx, y + dy) for x, y in own for dx, dy in STEPS}.difference(own))

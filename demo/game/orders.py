"""Turns what the person has chosen and is pointing at into an action. Whether it is allowed is for the engine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import dist
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import structs

from ...components.turns import Action
from ...engine.geometry import Cell, has_ray
from ...engine.geometry.features import CHASM, EFFECT, cells_beside, unit_edges
from ...engine.geometry.walking import STEPS
from ...systems.actions import (
    Attack,
    Cast,
    Charge,
    EndTurn,
    FiveFootStep,
    FullAttack,
    Grope,
    Move,
    Offensive,
    OpenDoor,
    Place,
    Ready,
    Run,
    ThrowFlour,
    UseItem,
    Withdraw,
)
from ...systems.views import Figure
from .advice import Advice, Preview
from .aims import Magic
from .match import Match
from .scene import cells_of, has_fallen, is_absent
from .words import Words

Mode: TypeAlias = Literal[
    "obvious",
    "move",
    "step",
    "run",
    "withdraw",
    "attack",
    "full-attack",
    "charge",
    "magic",
    "sneak",
    "strike",
    "grope",
    "flour",
    "point",
]
_BLIND_MODES = ("attack", "strike", "grope", "flour", "point")  # may be aimed at ground that was never seen
_WEIGHTLESS = frozenset({"ethereal", "incorporeal", "gaseous"})


class Spot(NamedTuple):
    """Where the person is pointing: a square, and the nearest grid corner."""

    cell: Cell
    corner: Cell
    across: Cell | None = None
    """The square on the other side, when the pointer is on an edge."""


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
    full_manoeuvres: bool = False
    tumble: bool = False
    cast_defensively: bool = False


class _FollowUp(NamedTuple):
    attack: Offensive
    known: frozenset[int]
    """The creatures that the side had met when it was planned."""


class Orders:
    def __init__(self, match: Match, words: Words) -> None:
        self.match, self.words = match, words
        self.mode: Mode = "obvious"
        self.magic: Magic | None = None
        self.felt: Cell | None = None
        """The first of two squares to grope in."""
        self._level: int | None = None
        self.notice = ""
        """Why the latest order was refused."""
        self.gathering = False
        """Whether a click sets its target aside, as with Shift."""
        self.waypoints: tuple[Place, ...] = ()
        self.held: Ready | None = None
        """With it, the next order is readied instead of carried out."""
        self._aim: Callable[[Place], Action] | None = None
        self._follow_up: _FollowUp | None = None
        self._tactics: dict[int, Tactics] = {}
        self._advice = Advice(match, words)

    @property
    def advice(self) -> Advice:
        if self._advice.scene is not self.match.scene or self._advice.words is not self.words:
            self._advice.rest()
            self._advice = Advice(self.match, self.words)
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

    @property
    def picked(self) -> tuple[int, ...]:
        """Targets that are set aside, for a spell of several."""
        return self.magic.action.targets if self.magic else ()

    @property
    def level(self) -> int:
        """The height at which the next move ends: the hero's own, until another is chosen."""
        return self.match.scene.figures[self.hero].at[2] if self._level is None else self._level

    @property
    def changes_level(self) -> bool:
        return self.level != self.match.scene.figures[self.hero].at[2]

    def can_go(self, step: int) -> bool:
        """Whether the hero has any way of moving at the next level up, or down."""
        speeds, conditions, level = self.sheet["speed_ft"], self.sheet["conditions"], self.level + step
        flies, digs = "fly" in speeds or not _WEIGHTLESS.isdisjoint(conditions), "burrow" in speeds
        if level >= 0:
            return flies or (digs and level == 0)
        sinks = "ethereal" in conditions or "incorporeal" in conditions
        return digs or sinks or (flies and any(CHASM in row for row in self.match.scene.grid.rows))

    def shift_level(self, step: int) -> None:
        if self.can_go(step):
            self._level, self.notice = self.level + step, ""

    def set_tactic(self, field: str, value: Any) -> None:
        self._tactics[self.hero] = replace(self.tactics, **{field: value})

    def choose(self, mode: Mode, magic: Magic | None = None) -> None:
        self.mode, self.magic, self.felt, self.notice = mode, magic, None, ""
        self.gathering, self.waypoints = False, ()

    def point(self, aim: Callable[[Place], Action]) -> None:
        """Let the next click pick a square for any action."""
        self.choose("point")
        self._aim = aim

    def hold(self, ready: Ready) -> None:
        self.held = ready

    @property
    def is_aiming(self) -> bool:
        """Whether there is anything to cancel."""
        if self.match.hero is None:
            return False
        return bool(self.mode != "obvious" or self.changes_level or self.waypoints or self.held or self.gathering)

    def turn_wall(self) -> None:
        if self.magic:
            self.magic = self.magic.given(left_hand=not self.magic.action.left_hand)

    def shift_origin(self) -> None:
        if self.magic:
            self.magic = self.magic.from_next_square(self.match.scene.figures[self.hero])

    def reset(self) -> None:
        self._level = self.held = None
        self.choose("obvious")

    def give(self, action: Action) -> None:
        """Carry out an action, or say why not."""
        if self.held and not isinstance(action, EndTurn):
            action = structs.replace(self.held, action=action)
        self.notice = self.advice.refusal(action)
        if not self.notice:
            self.advice.rest()
            self.match.do(action)
            self.reset()

    def undo(self) -> None:
        if self.match.hero is not None:
            self.reset()
            self.advice.rest()
            self.notice = self.why_no_undo()
            self.match.undo()

    def why_no_undo(self) -> str:
        return self.match.why_no_undo and self.words(f"undo.{self.match.why_no_undo}")

    def cast_on_picked(self) -> None:
        if self.magic and self.picked:
            self.give(self.magic.given(defensively=self.tactics.cast_defensively).action)

    def follow_up(self) -> None:
        """Make the attack that a move was for, unless the move has shown a creature that is new to the side."""
        if self.match.was_thwarted:
            self.match.was_thwarted, self.notice, self._follow_up = False, self.words("hint.thwarted"), None
        if self._follow_up is None or self.match.hero is None:
            return
        (attack, known), self._follow_up = self._follow_up, None
        if attack.actor != self.hero:
            return
        if not self.match.seat.met <= known:
            self.notice = self.words("hint.newcomer")
        elif isinstance(attack, FullAttack) and attack.target is not None and not self.advice.refusal(attack):
            self.give(self._full_attack(attack.target, None))
        else:
            self.give(attack)  # which says why, if it can no longer be made

    def preview_at(self, spot: Spot) -> Preview | None:
        action, foe = self.action_at(spot), self.match.scene.figure_at(spot.cell)
        if action is None:
            return None
        preview = self.advice.preview(action)
        approaches = self.mode == "obvious" and isinstance(action, Move | FiveFootStep) and not preview.refusal
        if not approaches or self.held or foe is None or foe.side == self.match.side or not _is_in_the_way(foe):
            return preview
        # After a 5-foot step there is no moving on, so a single attack would only waste the others.
        is_free = isinstance(action, FiveFootStep) and "full-round" in self.match.scene.view.actions_left
        attack = self._full_attack(foe.id, None) if is_free else Attack(self.hero, foe.id, **self.offense())
        return preview._replace(then=attack)

    def click(self, spot: Spot, *, more_to_come: bool = False) -> None:
        if (preview := self.preview_at(spot)) is None:
            return
        action, more_to_come = preview.action, more_to_come or self.gathering
        if more_to_come and isinstance(action, FiveFootStep) and self.mode == "obvious" and not preview.then:
            preview = self.advice.preview(action := Move(self.hero, action.to, tumble=self.tactics.tumble))
        magic = None if self.advice.refusal(action) else self.magic
        targets = action.targets if isinstance(action, Cast | UseItem) else ()
        if magic and magic.way == "wall":
            self.magic, self.notice = magic.given(at=spot.cell), ""
        elif magic and more_to_come and 0 < len(targets) < magic.most:
            self.magic, self.notice = magic.given(targets=targets), ""
        elif more_to_come and isinstance(action, Move | Withdraw) and preview.route and not preview.then:
            self.waypoints, self.gathering = preview.route.path, False
        elif isinstance(action, Grope) and self.felt is None and not self.advice.refusal(action):
            self.felt = spot.cell
        else:
            self._follow_up = _FollowUp(preview.then, frozenset(self.match.seat.met)) if preview.then else None
            self.give(action)

    def action_at(self, spot: Spot) -> Action | None:
        if self.magic:
            magic = self.magic.given(defensively=self.tactics.cast_defensively)
            return magic.aimed(self.place(spot.cell), spot.corner, self.match.scene.figure_at(spot.cell))
        if self.mode == "obvious" and (opening := self._opening(spot)):
            return opening
        is_known = spot.cell in self.match.scene.explored or self.match.scene.figure_at(spot.cell)
        if not is_known and self.mode not in _BLIND_MODES:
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

    def steps(self) -> list[Cell]:
        """Where a 5-foot step could end."""
        x, y, _ = self.match.scene.figures[self.hero].at
        around = ((x + dx, y + dy) for dx, dy in STEPS)
        return [cell for cell in around if not self.advice.refusal(FiveFootStep(self.hero, self.place(cell)))]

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
                return self._full_attack(target, at)
            case "charge":
                return Charge(hero, figure.id, **self.offense()) if figure else None
            case "step":
                return FiveFootStep(hero, self.place(cell))
            case "run":
                return Run(hero, self.place(cell))
            case "withdraw":
                return self._by_waypoints(Withdraw(hero, self.place(cell)))
            case "point":
                return self._aim(self.place(cell)) if self._aim else None
            case "strike":
                return Attack(hero, at=figure.at if figure and figure.at[2] else cell, **self.offense())
            case "grope":
                return Grope(hero, tuple(map(self.place, dict.fromkeys((self.felt or cell, cell)))))
            case "flour":
                return ThrowFlour(hero, figure.at if figure and figure.at[2] else cell)
        return self._by_waypoints(Move(hero, self.place(cell), tumble=tactics.tumble, silently=mode == "sneak"))

    def _by_waypoints(self, move: Move | Withdraw) -> Move | Withdraw:
        return self.advice.continued(move, self.waypoints) if self.waypoints else move

    def _full_attack(self, target: int | None, at: Cell | None) -> FullAttack:
        hero, tactics, offense = self.hero, self.tactics, self.offense()
        others = (foe.id for foe in self.match.scene.foes_from(hero) if target not in (None, foe.id))
        then = tuple(foe for foe in others if not self.advice.refusal(Attack(hero, foe, **offense)))
        return FullAttack(hero, target, at, then, tactics.two_weapons, tactics.rapid_shot, **offense)

    def place(self, cell: Cell) -> Place:
        return (*cell, self.level) if self.level else cell

    def _obvious(self, cell: Cell) -> Action | None:
        hero, scene = self.hero, self.match.scene
        figure = scene.figure_at(cell)
        if figure and _is_in_the_way(figure) and not (figure.id == hero and self.changes_level):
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
        step = FiveFootStep(self.hero, self.place(cell))
        is_a_walk = self.waypoints or self.gathering or self.advice.refusal(step)
        return self._by_waypoints(Move(self.hero, step.to, tumble=self.tactics.tumble)) if is_a_walk else step

    def _approach(self, foe: Figure) -> Action | None:
        """The shortest way to a square beside a foe."""
        scene, hero = self.match.scene, self.hero
        costs = self.advice.reachable(hero, self.tactics.tumble) | dict.fromkeys(self.steps(), 0)
        beside = [c for c in _around(foe) if c in costs and has_ray(scene.grid, EFFECT, c, 1, foe.at, foe.space)]
        pace = scene.view.pace  # a square with a body in it will do only if it saves a move action
        here = scene.figures[hero].at[:2]
        ranks = {c: (costs[c] > pace, scene.figure_at(c) is not None, costs[c], dist(c, here)) for c in beside}
        return self._walk_to(min(ranks, key=ranks.__getitem__)) if ranks else None


def _is_in_the_way(figure: Figure) -> bool:
    return not has_fallen(figure) and not is_absent(figure)


def _around(figure: Figure) -> list[Cell]:
    own = cells_of(figure)
    return sorted({(x + dx, y + dy) for x, y in own for dx, dy in STEPS}.difference(own))

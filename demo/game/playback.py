"""Replays what a side witnessed, one event at a time, at a pace that a person can follow."""

from collections import deque
from collections.abc import Iterable
from math import dist, pi, sin
from typing import NamedTuple

from msgspec.structs import replace

from ... import events
from ...engine.events import Event, Witness
from ...systems.confusion import Babbled, ConfusionRolled
from ...systems.dispelling import DISJUNCTION
from ...systems.dispelling import RULE as DISPEL
from ...systems.fear import BroughtToBay, Fled
from ...systems.views import Figure, Footprint
from ..sounds import Sound
from .cues import sound_of
from .scene import Scene

Point = tuple[float, float]

REMARK_SECONDS = 1.3
_LINE_SECONDS = 0.15
_UNHURRIED, _BRISKEST = 8, 0.35  # one command with more lines than this, such as a fireball in a crowd, is told faster
_LUNGE, _REEL = 0.4, 0.1  # squares
_FLIGHT = 0.7  # the share of an attack's time that the blow takes to land
_SECONDS: dict[type[Event], float] = {
    Babbled: 0.9,
    BroughtToBay: 0.9,
    ConfusionRolled: 0.9,
    Fled: 0.9,
    events.AreaFilled: 0.7,
    events.AttackRolled: 0.45,
    events.ConditionChanged: 0.4,
    events.Damaged: 0.35,
    events.EnergyResisted: 0.5,
    events.Fell: 0.6,
    events.Healed: 0.35,
    events.ResistanceTested: 0.5,
    events.SaveRolled: 0.4,
    events.ShapeTaken: 0.5,
    events.SpellCast: 0.35,
    events.SpellCountered: 0.7,
    events.Stepped: 0.11,
    events.TurnStarted: 0.3,
    events.UndeadCowed: 0.7,
}


class Remark(NamedTuple):
    """Something that rises from a creature. `detail` is an amount, a condition, or the squares of a fall."""

    kind: str
    detail: str
    point: Point
    born: float


class Playback:
    """`scene` lags behind the fight until the events that lead to the next one have been shown."""

    def __init__(self, scene: Scene, earlier: Iterable[Event], *, onlooker: bool = False) -> None:
        self._onlooker = onlooker
        self.scene = self._next = scene
        self.figures = dict(scene.figures)
        self.acting = scene.view.current
        """The latest creature that the side knew to be taking its turn."""
        self.driven_by = ""
        """Is "fear" or "confusion", if that has taken the turn out of the acting creature's hands."""
        self.told = [event for event in earlier if event.in_log and self._witness(event)]
        self.remarks: list[Remark] = []
        self.ray: tuple[Point, Point] | None = None
        self.flash: Footprint | None = None
        self.clock = 0.0
        self.revision = 0
        """Goes up with every change but those of time alone."""
        self.cues: list[Sound] = []
        """The sounds that have come due, for whoever plays them to take away."""
        self._footprint: Footprint | None = None
        self._waiting: deque[Event] = deque()
        self._playing: Event | None = None
        self._began = self._ends = 0.0
        self._tempo = 1.0
        self._ahead: set[int] = set()

    @property
    def idle(self) -> bool:
        return self._playing is None and not self._waiting and self.scene is self._next

    @property
    def is_from_the_ether(self) -> bool:
        """Whether the acting creature is the side's own, and looks on from the Ethereal Plane."""
        figure = self.figures.get(self.acting or 0)
        return figure is not None and figure.side == self.scene.side and self.scene.is_in_the_ether(figure)

    def queue(self, happened: Iterable[Event], after: Scene, footprint: Footprint | None) -> None:
        self._waiting.extend(event for event in happened if self._witness(event))
        self._next, self._footprint = after, footprint
        lines = sum(event.in_log for event in self._waiting)
        self._tempo = max(_UNHURRIED / max(lines, _UNHURRIED), _BRISKEST)

    def advance(self, seconds: float) -> None:
        self.clock += seconds
        self.remarks = [remark for remark in self.remarks if self.clock - remark.born < REMARK_SECONDS]
        while self._playing is None or self.clock >= self._ends:
            self._playing = self.ray = self.flash = None
            if not self._waiting:
                self._catch_up()
                return
            self._playing, self.revision = self._waiting.popleft(), self.revision + 1
            self._began, self._ends = self.clock, self.clock + self._begin(self._playing)

    def skip(self) -> None:
        """Show at once all that is waiting."""
        while not self.idle:
            self.advance(REMARK_SECONDS)
        self.cues.clear()

    def rewind(self, scene: Scene, moment: int) -> None:
        """Forget the events after a moment."""
        self.told = [event for event in self.told if event.id <= moment]
        self._waiting = deque(event for event in self._waiting if event.id <= moment)
        self._next, self.revision = scene, self.revision + 1
        if not self._waiting:
            self._catch_up()

    @property
    def progress(self) -> float:
        """Through the event that is being shown, from 0 to 1."""
        return min((self.clock - self._began) / (self._ends - self._began), 1) if self._ends > self._began else 1

    @property
    def missile(self) -> Point | None:
        """Where a shot or a spell has got to along the ray."""
        is_thrown = isinstance(self._playing, events.SpellCast) or getattr(self._playing, "ranged", False)
        if self.ray is None or not is_thrown or (done := self.progress / _FLIGHT) > 1:
            return None
        (x, y), (to_x, to_y) = self.ray
        return x + (to_x - x) * done, y + (to_y - y) * done

    def pose_of(self, figure: Figure) -> Point:
        """Where to draw it: it also lunges as it strikes, and reels as it is hurt."""
        (x, y), event = self.place_of(figure), self._playing
        if isinstance(event, events.Damaged) and event.creature == figure.id:
            return x + _REEL * sin(6 * pi * self.progress) * (1 - self.progress), y
        if isinstance(event, events.AttackRolled) and event.attacker == figure.id and self.ray and not event.ranged:
            start, end = self.ray
            share = _LUNGE * sin(pi * min(self.progress / _FLIGHT, 1)) / max(dist(start, end), 1)
            return x + (end[0] - start[0]) * share, y + (end[1] - start[1]) * share
        return x, y

    def place_of(self, figure: Figure) -> Point:
        """The top left of its space, between squares while it walks."""
        step = self._playing
        if not isinstance(step, events.Stepped) or step.creature != figure.id:
            return figure.at[:2]
        (x, y, _), (to_x, to_y, _), done = step.start, step.end, self.progress
        return x + (to_x - x) * done, y + (to_y - y) * done

    def scene_for(self, creature: int) -> Scene:
        """The next one, for a creature that has just been seen to arrive or to change its shape."""
        return self._next if creature in self._ahead else self.scene

    def center_of(self, creature: int) -> Point:
        figure = self.figures[creature]
        x, y = self.place_of(figure)
        return x + figure.space / 2, y + figure.space / 2

    def _catch_up(self) -> None:
        if self.scene is not self._next:
            self.scene, self.figures = self._next, dict(self._next.figures)
            self._ahead.clear()
            self.revision += 1
            if self.scene.view.current is not None:
                self.acting = self.scene.view.current

    def _witness(self, event: Event) -> Witness | None:
        if self._onlooker:
            return None if event.audience == "referee" else Witness(self.scene.side)
        return next((witness for witness in event.witnesses if witness.side == self.scene.side), None)

    def _begin(self, event: Event) -> float:
        """Start to show an event, and say for how long."""
        witness = self._witness(event)
        seen = [creature for creature in event.creatures if witness and creature not in witness.unseen]
        if event.in_log:
            self.told.append(event)
        if sound := sound_of(event):
            self.cues.append(sound)
        if event.in_log or isinstance(event, events.Stepped):
            for newcomer in (self._next.sheets.keys() & seen) - self.figures.keys():
                self.figures[newcomer] = self._next.figures[newcomer]
                self._ahead.add(newcomer)
        shown = [creature for creature in seen if creature in self.figures]
        if isinstance(event, events.AttackRolled):
            if event.target is not None and event.target in shown and not event.hit:
                self._remark(event.target, "miss")
        elif isinstance(event, events.SpellCountered):
            if event.caster in shown:
                self._remark(event.caster, "countered")
        elif isinstance(event, events.DispelRolled):
            self._mourn_zones(event)
        elif shown and shown[0] == event.creatures[0]:
            self._show(event, shown[0])
        elif not event.in_log:
            return 0
        if isinstance(event, events.AttackRolled | events.SpellCast | events.GazeDodged) and len(shown) == 2:
            self.ray = self.center_of(shown[0]), self.center_of(shown[1])
        is_worth_a_pause = event.in_log or isinstance(event, events.Stepped | events.TurnStarted | events.AreaFilled)
        tempo = self._tempo if event.in_log and not isinstance(event, events.AttackRolled) else 1
        return tempo * _SECONDS.get(type(event), _LINE_SECONDS) if is_worth_a_pause else 0

    def _show(self, event: Event, creature: int) -> None:
        figure = self.figures[creature]
        match event:
            case events.TurnStarted():
                self.acting, self.driven_by = creature, "confusion" if "confused" in figure.conditions else ""
            case Fled() | BroughtToBay():
                self.driven_by = "fear"
                self._remark(creature, "flees" if isinstance(event, Fled) else "cornered")
            case ConfusionRolled(behaviour="act-normally"):
                self.driven_by = ""
                self._remark(creature, "lucid")
            case ConfusionRolled() | Babbled():
                self._remark(creature, "confused")
            case events.Stepped():
                self.figures[creature] = replace(figure, at=event.end)
            case events.AreaFilled():
                self.flash = self._footprint
            case events.Damaged() | events.Healed():
                self.figures[creature] = figure if figure.hp is None else replace(figure, hp=event.hp)
                self._remark(creature, "damage" if isinstance(event, events.Damaged) else "healing", str(event.amount))
            case events.Fell():
                self._remark(creature, "fall", str(event.squares))
            case events.PlatePressed():
                self._remark(creature, "plate")
            case events.SaveRolled(success=True):
                self._remark(creature, "saved")
            case events.ResistanceTested(success=False):
                self._remark(creature, "resisted")
            case events.EnergyResisted():
                self._remark(creature, "absorbed", str(event.amount))
            case events.TraitEnded() if event.rule in (DISPEL, DISJUNCTION):
                self._remark_once(creature, "dispelled")
            case events.UndeadCowed():
                self._remark(creature, event.fate)
            case events.ShapeTaken() if changed := self._next.figures.get(creature):
                self.figures[creature] = replace(figure, art=changed.art, at=changed.at, space=changed.space)
                self._ahead.add(creature)
            case events.ConditionChanged(gained=True):
                self.figures[creature] = replace(figure, conditions=(*figure.conditions, event.condition))
                if event.in_log and event.condition == "turned":
                    self._remark_once(creature, "turned")
                elif event.in_log:
                    self._remark(creature, "condition", event.condition)

    def _mourn_zones(self, check: events.DispelRolled) -> None:
        """The check names a spell and not where it stood, so this looks for the area that is about to go."""
        for zone in self.scene.view.zones if check.success else ():
            cells = sorted(self.scene.explored.intersection(zone.cells))
            if cells and zone.name == check.name and zone not in self._next.view.zones:
                x, y = cells[len(cells) // 2]
                self.remarks.append(Remark("dispelled", "", (x + 0.5, y + 0.3), self.clock))

    def _remark_once(self, creature: int, kind: str) -> None:
        """For what several events in a row all tell."""
        x, y = self.center_of(creature)
        if all((remark.kind, remark.point) != (kind, (x, y - 0.2)) for remark in self.remarks):
            self._remark(creature, kind)

    def _remark(self, creature: int, kind: str, detail: str = "") -> None:
        x, y = self.center_of(creature)
        self.remarks.append(Remark(kind, detail, (x, y - 0.2), self.clock))

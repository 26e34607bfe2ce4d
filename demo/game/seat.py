"""One side's place at the window: what it knows, and how much of that it has been shown."""

from collections.abc import Iterable
from dataclasses import replace

from ...api.encounter import Encounter
from ...api.timeline import Timeline
from ...engine.events import Event
from ...systems.views import Footprint
from .memory import recall
from .playback import Playback
from .scene import Scene, look, look_on


class Seat:
    def __init__(self, fight: Encounter, side: str, past: Timeline, *, onlooker: bool = False) -> None:
        """An onlooker knows all that the referee does, and has `side` only for its colour."""
        self._fight, self.side, self.onlooker = fight, side, onlooker
        self.scene = look_on(fight, side) if onlooker else look(fight, side, recall(past, side))
        self.playback = Playback(self.scene, past.events, onlooker=onlooker)
        self.met = set(self.scene.figures)
        """The creatures that have been on its board, if only once."""

    def look(self, before: Scene) -> Scene:
        return look_on(self._fight, self.side) if self.onlooker else look(self._fight, self.side, before.memory)

    def look_back(self) -> Scene:
        """Once the fight is over, there is nothing left to hide."""
        scene = look_on(self._fight, self.side)
        return replace(scene, explored=scene.explored | self.scene.explored)

    def witness(self, events: Iterable[Event], scene: Scene, footprint: Footprint | None) -> None:
        self.scene = scene
        self.met.update(scene.figures)
        self.playback.queue(events, scene, footprint)

    def rewind(self, scene: Scene, moment: int) -> None:
        self.scene = scene
        self.playback.rewind(scene, moment)

"""Why the current event happened."""

from pygame import Rect, Surface

from ....api.causes import causes
from ....formats.reasons import Reason
from ....systems.conditions import ConditionChanged
from ..desk import Desk
from ..looks import draw_hint, draw_title
from ..reason_tree import ReasonTree


class CauseTab:
    def __init__(self, desk: Desk) -> None:
        self._desk, self.tree = desk, ReasonTree(desk)

    def draw(self, surface: Surface, room: Rect) -> None:
        desk, event = self._desk, self._desk.study.happening
        if event is None:
            draw_hint(surface, room, desk.say("cause.nothing-yet"))
            return
        room = draw_title(surface, room, question(desk), desk.say("cause.event", event=event.id))
        self.tree.draw(surface, room, reasons_for(desk), event.id)


def reasons_for(desk: Desk) -> list[Reason]:
    study = desk.study
    return study.kept(("causes", desk.lang), lambda: causes(study.timeline, study.event, lang=desk.lang))


def question(desk: Desk) -> str:
    event = desk.study.happening
    if isinstance(event, ConditionChanged) and event.gained:
        return desk.say("cause.condition", creature=desk.name(event.creature), state=desk.words.name(event.condition))
    return desk.say("cause.any")

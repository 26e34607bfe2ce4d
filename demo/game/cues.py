"""Which sound goes with an event."""

from ... import events
from ...engine.events import Event
from ..sounds import Sound

_SOUNDS: dict[type[Event], Sound] = {
    events.Fell: "fall",
    events.GazeDodged: "gaze",
    events.Healed: "heal",
    events.SpellCast: "spell",
    events.Stepped: "step",
}
_OF_CONDITIONS: dict[str, Sound] = {"dead": "fall", "dying": "fall", "petrified": "gaze"}


def sound_of(event: Event) -> Sound | None:
    if isinstance(event, events.AttackRolled):
        is_plain_to_see = not any(witness.unseen for witness in event.witnesses)
        return "critical" if event.result == "critical" and is_plain_to_see else "hit" if event.hit else "miss"
    if isinstance(event, events.ConditionChanged):
        return _OF_CONDITIONS.get(event.condition) if event.gained else None
    return _SOUNDS.get(type(event))

"""Taking the latest commands back, in place. Their recorded changes are reversed, and no rule runs."""

from ..engine.draft import Draft
from ..errors import InvalidValueError
from .encounter import Encounter


def last_event(fight: Encounter) -> int:
    """The moment to give `take_back`."""
    return fight._ledger.last_event


def take_back(fight: Encounter, moment: int) -> None:
    """Leave the fight, its dice and its history as they were then. Subscribers are not told."""
    ledger = fight._ledger
    fight._check_not_waiting()
    if not any(ran.events and ran.events[0].id == moment + 1 for ran in ledger.trace):
        raise InvalidValueError(f"no command that the fight remembers begins after event {moment}")
    draft = Draft(ledger.setting.world)
    while ledger.last_event > moment:
        ran = ledger.trace.pop()
        for change in ran.undoing():
            if change.new is not None:
                draft.set(change.entity, change.new)
            elif change.old is not None:
                draft.clear(change.entity, type(change.old))
        for stream, position in ran.dice_before.items():
            ledger.dice[stream] = position
            if not position:
                del ledger.dice[stream]
        ledger.last_event -= len(ran.events)
        if ledger.history:
            ledger.history.pop()
        else:
            ledger.forgotten -= 1
    draft.commit()

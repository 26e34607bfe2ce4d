"""Between a ledger and a save."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict

from ..engine.choices import defer
from ..engine.draft import Draft
from ..engine.events import Event
from ..engine.plugin import Plugin
from ..errors import InvalidValueError, StonegazeError
from ..formats.codec import Codec, encode
from ..formats.maps import MapData
from ..formats.saves import FORMAT, Played, Save, check_consistent
from .ledger import Ledger


def snapshot(ledger: Ledger, plugins: Iterable[Plugin]) -> Save:
    setting, pending = ledger.setting, ledger.pending
    return Save(
        stonegaze="save",
        format=FORMAT,
        seed=ledger.seed,
        ruleset=asdict(setting.ruleset),
        plugins=tuple(plugin.name for plugin in plugins),
        turn_order=type(setting.turn_order).__name__,
        deferring=tuple(sorted(side for side, policy in ledger.policies.items() if policy is defer)),
        dice=dict(sorted(ledger.dice.items())),
        last_event=ledger.last_event,
        entities={entity: tuple(row.stored()) for entity, row in sorted(setting.world.rows.items())},
        pending=pending and Played(encode(pending.command), tuple(answer for _, answer in pending.answered)),
        history=tuple(ledger.history),
        history_limit=ledger.history.maxlen,
        forgotten=ledger.forgotten,
        map=MapData.of(setting.world.first_grid),
    )


def check_turn_order(ledger: Ledger, save: Save) -> None:
    if type(ledger.setting.turn_order).__name__ != save.turn_order:
        raise InvalidValueError(f"the fight was played with the turn order {save.turn_order}; pass it as `turn_order`")


def restore(ledger: Ledger, codec: Codec, save: Save, entities: Mapping[int, int]) -> list[Event]:
    """Fill an empty ledger. Returns the events so far of the command that was pending, if one was."""
    world = ledger.setting.world
    check_turn_order(ledger, save)
    check_consistent(save, world.first_grid)
    for our_id, entity in entities.items():
        if our_id not in save.entities:
            raise InvalidValueError(f"`entities` names {our_id!r}, which is not in the fight")
        world.check_host_entity(entity)
        world.borrow(our_id, entity)
    draft = Draft(world)
    for entity, parts in save.entities.items():
        for part in parts:
            draft.set(entity, part)
    draft.commit()
    ledger.dice.update(save.dice)
    ledger.last_event, ledger.forgotten = save.last_event, save.forgotten
    ledger.history.extend(save.history)
    ledger.policies.update(dict.fromkeys(save.deferring, defer))
    if save.pending is None:
        return []
    try:
        return ledger.run(codec.command(save.pending.command), save.pending.answers, policies=defer)
    except StonegazeError:
        return []  # the rules have changed since; the fight opens just before that command

"""Checking a save against its own history."""

from collections.abc import Iterable

from ..engine.choices import defer
from ..engine.play import Setting, TurnOrder
from ..engine.plugin import Plugin
from ..engine.world import World
from ..errors import InvalidValueError, StonegazeError
from ..formats.codec import codec_for
from ..formats.content import creature_for
from ..formats.files import MAP_LIMIT, FilePath, read_bytes
from ..formats.mistakes import blaming
from ..formats.saves import Save, parse_save
from ..systems.turns import Initiative
from .encounter import Encounter
from .ledger import Ledger
from .snapshots import check_turn_order, snapshot


def replay(path: FilePath, *, plugins: Iterable[Plugin] = (), turn_order: TurnOrder | None = None) -> int:
    """Play a saved fight again from its first command, and return how many there were.

    Raises `FileError`, saying where, if it does not come out the same. Such a save still loads.
    """
    return replay_save(read_bytes(path, MAP_LIMIT), str(path), plugins=plugins, turn_order=turn_order)


def replay_save(data: bytes, name: str, *, plugins: Iterable[Plugin] = (), turn_order: TurnOrder | None = None) -> int:
    codec = codec_for(plugins)
    with blaming(name):
        save = parse_save(data, name, codec)
        if save.forgotten:
            raise InvalidValueError(f"its history was capped, and lacks the first {save.forgotten} commands")
        world = World(save.map.to_grid())
        setting = Setting(world, codec.registry, save.switches, turn_order or Initiative(), creature_for)
        ledger = Ledger(setting, save.seed, None)
        try:
            check_turn_order(ledger, save)
            for number, played in enumerate(save.history, 1):
                where = f"the replay diverges at command {number} ({played.command.get('type')})"
                try:
                    ledger.run(codec.command(played.command), played.answers, policies=defer)
                except StonegazeError as error:
                    raise InvalidValueError(f"{where}, which is now refused: {error}") from None
                if ledger.pending or ledger.history[-1].checksum != played.checksum:
                    raise InvalidValueError(f"{where}, which now turns out differently")
            _compare(snapshot(ledger, ()), save)
        finally:
            world.close()
    return len(save.history)


def retraced(fight: Encounter) -> Encounter:
    """A loaded fight has no events from before its save. This is its twin with all of them, if its history replays.

    Otherwise, or if none is missing, it is the fight itself. The twin is closed already.
    """
    old = fight._ledger
    if old.forgotten or len(old.trace) >= len(old.history):
        return fight
    setting = old.setting
    with Encounter(
        setting.world.first_grid,
        seed=old.seed,
        ruleset=setting.ruleset,
        plugins=fight._plugins,
        policies=fight.policies,
        turn_order=setting.turn_order,
    ) as twin:
        twin._library, save = fight._library, snapshot(old, ())
        try:
            for played in (*save.history, *filter(None, [save.pending])):
                twin._publish(twin._ledger.run(fight._codec.command(played.command), played.answers, policies=defer))
            _compare(snapshot(twin._ledger, ()), save)
        except StonegazeError:
            return fight
    return twin if twin._ledger.last_event == old.last_event else fight


def _compare(replayed: Save, saved: Save) -> None:
    for entity in sorted({*replayed.entities, *saved.entities}):
        if replayed.entities.get(entity) != saved.entities.get(entity):
            raise InvalidValueError(f"the replay runs to its end, but leaves entity {entity} in another state")

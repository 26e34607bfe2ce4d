"""What the conditions that take hold of a mind share: their causes, and the actions that they force."""

from collections.abc import Iterable, Iterator

from ..components.base import Duration, Held
from ..components.body import Identity
from ..components.conditions import Condition
from ..components.effects import Inflict
from ..components.items import Item
from ..components.magic import Spell
from ..components.minds import FailedSave, Impelled
from ..components.turns import Action
from ..engine.play import Play
from .actions import StandUp
from .ai.wayfinding import approach
from .belief import believed
from .checks import SaveRolled, fixed_dc, saving_throw
from .conditions import can_act
from .economy import ActionBegun, act, is_legal
from .figures import ability_dc
from .health import Damaged
from .inventory import carried
from .powers import powers_of
from .sides import side_of
from .strikes import AttackRolled
from .traits import TraitGained, attach, detach, held_by

Aggression = AttackRolled | Damaged | ActionBegun


def name_of(entry: Held) -> str | None:
    return entry.trait.name if isinstance(entry.trait, Condition) else None


def causes(play: Play, creature: int, *names: str) -> list[Held]:
    """The causes in force of these conditions, oldest first."""
    if not play.has(creature, Condition):
        return []
    return [entry for entry in held_by(play, creature) if name_of(entry) in names and not entry.suppressed_by]


def sources(play: Play, creature: int, *names: str) -> list[int]:
    """The other creatures behind them that are still in the fight."""
    creators = dict.fromkeys(entry.creator for entry in causes(play, creature, *names))
    return [c for c in creators if c is not None and c != creature and play.has(c, Identity)]


def release(play: Play, creature: int, ending: Iterable[Held], rule: str) -> None:
    keys = {entry.key for entry in ending}
    detach(play, creature, lambda entry: entry.key in keys, rule)


def impelled_view(play: Play, creature: int) -> Play:
    """Its side's belief, in which what a condition makes it do is legal."""
    belief = believed(play, side_of(play, creature))
    belief.set(creature, Impelled())
    return belief


def impel(play: Play, action: Action) -> bool:
    """Make a creature act. False if it cannot, for some reason that its side did not know of."""
    play.set(action.actor, Impelled())
    if possible := is_legal(play, action):
        act(play, action)
    play.clear(action.actor, Impelled)
    return possible


def step_toward(belief: Play, target: int, *attacks: Action) -> Action | None:
    """The first of these attacks that it can make, or else what brings it nearer to making one."""
    actor = attacks[0].actor

    def attempts() -> Iterator[Action | None]:
        yield from attacks
        yield StandUp(actor)
        yield approach(belief, actor, target)

    if not can_act(belief, actor) or not belief.has(target, Identity):
        return None
    return next((action for action in attempts() if action and is_legal(belief, action)), None)


def is_hostile(spell: Spell) -> bool:
    """To renew a charm is no attack."""
    winning = bool(spell.effects) and all(
        isinstance(e, Inflict) and e.condition in ("charmed", "compelled") for e in spell.effects
    )
    return not spell.harmless and not winning


def _aims_harm(play: Play, event: ActionBegun) -> bool:
    spells: list[Spell | None] = []
    if event.action == "cast":
        spells += (power.spell for power in powers_of(play, event.creature) if power.spell.name == event.about)
    elif event.action == "use-item":
        items = (play.need(item, Item) for item in carried(play, event.creature))
        spells += (item.spell for item in items if item.name == event.about)
    return event.action == "aim-gaze" or any(spell and is_hostile(spell) for spell in spells)


def assault(play: Play, event: Aggression, condition: str) -> tuple[int, int] | None:
    """The attacker and the victim, if this is an attack, hit or miss, on another that has the condition."""
    attacker: int | None
    if isinstance(event, AttackRolled):
        attacker, victim = event.attacker, event.target
    elif isinstance(event, Damaged):
        attacker, victim = event.source, event.creature
    else:
        attacker, victim = event.creature, event.target
    if attacker is None or victim is None or attacker == victim or not causes(play, victim, condition):
        return None
    if not play.has(attacker, Identity) or (isinstance(event, ActionBegun) and not _aims_harm(play, event)):
        return None
    return attacker, victim


def remember_save(play: Play, event: TraitGained, condition: str) -> None:
    """A cause does not hold its DC, so the save that let it in is noted as it arrives."""
    saves = (e for e in reversed(play.events) if isinstance(e, SaveRolled) and e.creature == event.creature)
    if (save := next(saves, None)) and not save.success and save.against == event.trait.source:
        lasting = Duration(during=condition)
        noted = FailedSave(save.name, save.dc.value, source=save.against, duration=lasting)  # type: ignore[arg-type]
        attach(play, event.creature, noted, event.rule)


def saves_again(play: Play, creature: int, cause: Held, descriptors: frozenset[str]) -> bool:
    """Where there was no first save, it is a Will save against the source's Charisma, or DC 10 with no source."""
    name = cause.trait.source
    first = next((save for save in reversed(play.traits(creature, FailedSave)) if save.source == name), None)
    if first is None and cause.creator is not None and play.has(cause.creator, Identity):
        dc = ability_dc(play, cause.creator, "cha")
    else:
        dc = fixed_dc(first.dc if first else 10, "d20.save-dcs")
    return saving_throw(
        play, creature, first.save if first else "will", dc, descriptors, (), name or "an effect"
    ).success

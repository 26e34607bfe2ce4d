"""The save against dying of one great blow."""

from msgspec.structs import replace

from ..components.effects import Damage
from ..components.healing import Battered, Regeneration
from ..components.turns import Action
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .creature_types import is_living
from .death import save_or_die
from .deprivation import DEPRIVATIONS
from .effects import damage_dice_of
from .health import DEAD_AT, Damaged
from .strikes import BlowLanded
from .trace import Ruled

plugin = Plugin("massive damage")

MASSIVE_DAMAGE = 50
MASSIVE_DAMAGE_DC = 15


@plugin.after(BlowLanded)
def await_the_riders(play: Play, event: BlowLanded) -> None:
    effects = (rider.effect for rider in event.swing.weapon.riders)
    to_come = sum(damage_dice_of(effect, 1).highest for effect in effects if isinstance(effect, Damage))
    so_far = 0 if event.nonlethal else event.amount
    # Only where it can matter, or the odds would have to tell every amount apart.
    if so_far < MASSIVE_DAMAGE <= so_far + to_come:
        play.set(event.target, Battered(event.attacker, so_far))


@plugin.on(Phase.ACTION)
@plugin.needs(Battered)
def forget_the_blows(play: Play, action: Action) -> None:
    for creature in play.holders(Battered):
        play.clear(creature, Battered)


def _whole_attack(play: Play, event: Damaged) -> int:
    """This damage, with that of the blow that it rides on."""
    blow = play.get(event.creature, Battered)
    if blow is None or event.nonlethal:
        return event.amount
    play.clear(event.creature, Battered)
    if event.damage_type == "weapon" or event.source != blow.attacker:
        return event.amount
    if (total := blow.amount + event.amount) < MASSIVE_DAMAGE:
        play.set(event.creature, replace(blow, amount=total))
    return total


@plugin.after(Damaged, order=90)
def massive_damage(play: Play, event: Damaged) -> None:
    victim = event.creature
    if _whole_attack(play, event) < MASSIVE_DAMAGE or event.hp <= DEAD_AT or event.damage_type in DEPRIVATIONS:
        return
    if not is_living(play, victim):
        play.emit(Ruled(victim, overruled_by="d20.nonliving", rule="d20.massive-damage"))
    elif not event.nonlethal:
        # Not a later step: whoever dealt the blow must see at once that it felled its target.
        save_or_die(play, victim, MASSIVE_DAMAGE_DC, "d20.massive-damage", "massive damage")
    elif play.has(victim, Regeneration):
        play.emit(Ruled(victim, overruled_by="regeneration.instant-death", rule="d20.massive-damage"))

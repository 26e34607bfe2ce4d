"""What the tests in `cases/` share. Their figures come from the text of each case, never from the engine."""

from arena import arena, dummy, next_turn_of, of, only, rolled, start

from stonegaze import Attack
from stonegaze.components import Abilities, Gaze, Power, Weapon
from stonegaze.events import AttackRolled

BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)
PIKE = Weapon("pike", "1d6", qualities=("reach",))
OBLIVIOUS = {"listen": -99, "spot": -99}


def sword(damage, **fields):
    """It always deals this much, plus any enhancement bonus."""
    return Weapon("sword", str(damage), damage_types=("slashing",), **fields)


def gorgon(*traits, gaze=None):
    """6 racial Hit Dice and Cha 15. Its gaze petrifies unless another is given."""
    return dummy(gaze or Gaze(), *traits, name="Gorgon", racial_hit_dice=6, abilities=Abilities(cha=15))


def spell_of(caster, name):
    """A spell as the game ships it, from a caster in the bestiary."""
    fight, creature = alone(caster)
    with fight:
        return next(power.spell for power in fight.get_all(creature, Power) if power.spell.name == name)


def alone(creature, **switches):
    fight = arena(**switches)
    return fight, fight.spawn(creature, at=(1, 1), side="first")


def duel(first, second, *rows, at=(1, 0), environment=None, **options):
    """Two foes, the first at (0, 0). It is the first one's turn, and nobody is flat-footed."""
    fight = arena(*rows, **options)
    if environment:
        fight.set_environment(environment)
    one, two = fight.spawn(first, at=(0, 0), side="first"), fight.spawn(second, at=at, side="second")
    start(fight)
    return fight, one, two


def face_off(gazer, viewer, *rows, at=(1, 0), environment=None, **options):
    """As `duel`, but on the gazer's very first turn, so that the viewer has met no gaze yet."""
    fight = arena(*rows, **options)
    if environment:
        fight.set_environment(environment)
    one, two = fight.spawn(gazer, at=(0, 0), side="first"), fight.spawn(viewer, at=at, side="second")
    fight.start(order=[one, two])
    return fight, one, two


def act(fight, action, *dice):
    """Do it on its actor's next turn, if that is not now."""
    if fight.current != action.actor:
        next_turn_of(fight, action.actor)
    return rolled(fight, action, *dice) if dice else fight.do(action)


def swing(fight, action):
    """The roll of this attack, and not of any that it provokes."""
    return only([roll for roll in of(act(fight, action), AttackRolled) if roll.attacker == action.actor], AttackRolled)


def exact_odds(fight, action):
    odds = fight.odds(action)
    assert odds.exact
    return odds


def chance_to_hit(fight, action):
    return exact_odds(fight, action).expected_events(AttackRolled, "hit", "critical")


def conditions(fight, creature):
    return set(fight.sheet(creature)["conditions"])


def hit_points(fight, creature):
    """Current and maximum."""
    sheet = fight.sheet(creature)
    return sheet["hp"], sheet["max_hp"]


def wounds(fight, creature):
    """Lethal and nonlethal."""
    sheet = fight.sheet(creature)
    return sheet["max_hp"] - sheet["hp"], sheet["nonlethal"]


def shot_at(distance, weapon=BOW, **switches):
    """The bonus of a shot from this far, or the rule that forbids it."""
    row = "." * (distance + 1)
    fight, archer, _ = duel(dummy(attacks=(weapon,)), dummy(attacks=()), row, at=(distance, 0), **switches)
    shot = Attack(archer, at=(distance, 0))  # by its square, since it may be too far to notice
    error = fight.refusal(shot)
    return error.rule if error else swing(fight, shot).bonus.value

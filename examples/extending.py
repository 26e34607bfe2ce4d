"""A component, a rule, a condition, an action, messages and an AI of your own, in play, odds, saves and the inspector.

Run it with --inspect to open the inspector on the fight.
"""

import sys

from stonegaze import AI, Action, Encounter, EndTurn, Grid, IllegalActionError, Situation, Timeline, play_out
from stonegaze.components import Duration, Trait
from stonegaze.demo import inspect
from stonegaze.events import AttackRolled, Event
from stonegaze.rules import ConditionsHeld, Harm, Options, Phase, Play, Plugin, attach, begin, deal, detach

ENGLISH = {
    "events.scorched": "The flames lick at {creature}.",
    "events.action-begun.smother": "{creature} beats out the flames.",
    "refusals.not-burning": "{creature} is not on fire.",
    "rules.fire.catches": "A blow from a fiery creature sets its target burning for 3 rounds.",
    "rules.fire.burns": "A burning creature takes 1d6 fire damage as its turn starts.",
    "rules.fire.smother": "A standard action puts out the flames.",
}
FRENCH = {"events.scorched": "Les flammes lèchent {creature}.", "names.burning": "en feu"}
plugin = Plugin("fire", messages={"en": ENGLISH, "fr": FRENCH})


class Fiery(Trait, frozen=True):
    """Its blows set fire to what they hit."""


class Burning(Trait, frozen=True):
    dice: str = "1d6"


class Scorched(Event, frozen=True):
    creature: int


class Smother(Action, frozen=True):
    pass


plugin.register(Fiery, Burning)


@plugin.after(AttackRolled)
def set_alight(play: Play, attack: AttackRolled) -> None:
    if attack.hit and attack.target is not None and play.has(attack.attacker, Fiery):
        attach(play, attack.target, Burning(duration=Duration(rounds=3)), "fire.catches", creator=attack.attacker)


@plugin.answers(ConditionsHeld)
def name_the_condition(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Burning):
        held.rules["burning"] = "fire.burns"


@plugin.on(Phase.TURN_START)
def burn(play: Play, creature: int) -> None:
    if fire := play.get(creature, Burning):
        with play.because(play.emit(Scorched(creature, rule="fire.burns"))):
            deal(play, Harm(creature, play.roll(creature, fire.dice).total, "fire"))


@plugin.resolves(Smother)
def smother(play: Play, action: Smother) -> None:
    if not play.has(action.actor, Burning):
        raise IllegalActionError("fire.smother", "not-burning", creature=action.actor)
    with play.because(begin(play, action, "standard", "fire.smother")):
        detach(play, action.actor, lambda held: isinstance(held.trait, Burning), "fire.smother")


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(Smother(options.actor))


class AfraidOfFire(AI):
    """It puts itself out first, and otherwise fights as the simple AI does."""

    def choose(self, situation: Situation) -> Action:
        relief = Smother(situation.actor)
        return relief if situation.is_legal(relief) else AI.named("simple").choose(situation)


with Encounter(Grid.from_rows(["...."] * 2), seed=4, plugins=[plugin]) as fight:
    hero = fight.spawn("fighter", at=(0, 0), side="heroes")
    ogre = fight.spawn("ogre", at=(1, 0), side="monsters")
    fight.add(hero, Fiery())
    fight.start(order=[hero, ogre])
    blow = fight.suggest()
    print("The chance that the ogre catches fire:", fight.odds(blow).chance(ogre, "burning"))
    fight.force_dice(10, 1, 2)
    fight.do(blow)
    print("Expected damage from the flames:", fight.odds(EndTurn(hero)).expected_damage(ogre))
    saved = fight.dumps()

with Encounter.loads(saved, plugins=[plugin]) as fight:
    for events in play_out(fight, ai={"monsters": AfraidOfFire()}, max_rounds=1):
        for line in fight.log(events):
            print(line)
    timeline = Timeline(fight)  # what the inspector shows
    print("Before it smothers them:", sorted(timeline.at(timeline.search("flames lick")[0]).conditions(ogre)))
    if "--inspect" in sys.argv:
        inspect(fight)

"""A trait and a rule of your own. They work in play, in the odds, in the log and in saves."""

from stonegaze import Attack, Encounter, Grid
from stonegaze.components import Trait
from stonegaze.events import AttackRolled, Event
from stonegaze.rules import Harm, Play, Plugin, deal

plugin = Plugin("thorns", messages={"en": {"events.pricked": "{creature} is pricked by thorns."}})


class Thorns(Trait, frozen=True):
    dice: str = "1d4"


class Pricked(Event, frozen=True):
    creature: int


plugin.register(Thorns)


@plugin.after(AttackRolled)
def prick(play: Play, attack: AttackRolled) -> None:
    if attack.hit and not attack.ranged and attack.target is not None:
        for thorns in play.traits(attack.target, Thorns):
            with play.because(play.emit(Pricked(attack.attacker, rule="thorns.prick"))):
                deal(play, Harm(attack.attacker, play.roll(attack.target, thorns.dice).total, "untyped"))


with Encounter(Grid.from_rows(["..."] * 2), seed=3, plugins=[plugin]) as fight:
    hero = fight.spawn("fighter", at=(0, 0), side="heroes")
    ogre = fight.spawn("ogre", at=(1, 0), side="monsters")
    fight.add(ogre, Thorns())
    fight.start(order=[hero, ogre])
    print("Expected damage from the thorns:", fight.odds(Attack(hero, ogre)).expected_damage(hero))
    print(*fight.log(fight.do(Attack(hero, ogre))), sep="\n")

"""The shortest tour: a map, two creatures, exact odds, an attack with its explanation, and a save."""

from stonegaze import Attack, Encounter, EndTurn, Grid, Move
from stonegaze.components import Eyes

grid = Grid.from_rows(["......", "..#...", "......"], walls=[((4, 0), (4, 2), "glass")])

with Encounter(grid, seed=7) as fight:
    hero = fight.spawn("fighter", at=(0, 0), side="heroes")
    medusa = fight.spawn("medusa", at=(1, 0), side="monsters")
    fight.add(hero, Eyes(stance="averted"))
    fight.start(order=[medusa, hero])

    print("Chance of turning to stone:", fight.odds(EndTurn(medusa)).chance(hero, "petrified"))
    print("Expected damage:", fight.odds(Attack(medusa, hero)).expected_damage(hero))

    events = fight.do(Attack(medusa, hero))
    print(fight.explain(events))
    print(*fight.log(events, side="heroes", lang="fr"), sep="\n")

    fight.do(Move(medusa, to=(3, 2)))
    saved = fight.dumps()

with Encounter.loads(saved) as fight:
    print("After loading, the medusa stands at", fight.position(medusa))

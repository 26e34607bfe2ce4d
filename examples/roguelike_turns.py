"""Roguelike turns: you say who acts, one action is a whole turn, and you move the clock."""

from stonegaze import Bump, Encounter, Grid

with (
    Encounter(Grid.from_rows([".+.....#..", "########.."]), seed=2) as hall,
    Encounter(Grid.from_rows(["..."]), seed=2) as cellar,
):
    hall.start(initiative=False)
    cellar.start(initiative=False)

    hero = hall.spawn("fighter", at=(0, 0), side="heroes")
    wolf = hall.spawn("wolf", at=(6, 0), side="monsters")
    troll = hall.spawn("troll", at=(8, 0), side="monsters")  # it is given no turns, and costs nothing

    # The same key opens the door, steps, and attacks.
    while not hall.conditions(wolf) & {"dead", "unconscious"}:
        hall.turn(hero, Bump(hero, 1, 0))
        if hall.awareness(wolf, hero) == "seen":
            hall.turn(wolf, hall.suggest(creature=wolf))
        hall.next_round()
    print(*hall.log(hall.events, side="heroes"), sep="\n")
    hall.despawn(wolf)

    # Whatever hangs on a turn still happens to those who get none.
    hall.damage(troll, 12)
    hall.next_round()
    print("The troll has yet to regenerate", hall.sheet(troll)["nonlethal"])

    # Wounds, gear and lasting effects go down the stairs too.
    hall.apply(hero, "shaken", rounds=2)
    hero = hall.transfer(hero, cellar, at=(0, 0))
    print("In the cellar, shaken:", "shaken" in cellar.conditions(hero))

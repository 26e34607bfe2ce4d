"""One piece at a time, with no encounter: geometry, dice, or one lot of damage."""

from stonegaze import Grid, Roller, dice_odds, resolve_damage

grid = Grid.from_rows(["......", "..#...", "......"])
print("Cover:", grid.cover((0, 1), (4, 1)), "- the walk costs", grid.path_cost((0, 1), (4, 1)))
print("A cone:", grid.cone((0, 0), (1, 1), 2))

dice = Roller(seed=7)
print("3d6+2 gives", dice.roll("3d6+2").total, "- and 2d6 gives 7 with chance", dice_odds("2d6")[7])

for weapon in ("longsword", "silver longsword"):
    result = resolve_damage("werewolf", 12, weapon=weapon)
    print(f"12 from a {weapon} leaves {result.amount}")
print(resolve_damage("troll", "2d6", "fire", seed=7).explanation)

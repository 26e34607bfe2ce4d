"""Positions in which the right choice follows from the rules."""

from arena import CLUB, ai_turn, arena, dummy, next_turn_of, of, start
from msgspec.structs import replace

from stonegaze import (
    AI,
    AimGaze,
    Attack,
    Cast,
    Charge,
    CoupDeGrace,
    Encounter,
    EndTurn,
    FiveFootStep,
    FullAttack,
    Hide,
    Move,
    OpenDoor,
    Ready,
    ShiftPlane,
    Sing,
    ThrowFlour,
    TurnUndead,
    Wear,
    Wield,
    play_out,
    stage,
)
from stonegaze.components import (
    Area,
    Damage,
    DamageReduction,
    Environment,
    Ethereal,
    EtherealJaunt,
    Feat,
    Gaze,
    Health,
    Hiding,
    Immunity,
    Invisible,
    Modifier,
    Position,
    Power,
    Regeneration,
    Speed,
    Spell,
    SpellResistance,
    Weapon,
)
from stonegaze.components.body import Squeezing
from stonegaze.events import OpportunityTaken

SWORD, AXE = Weapon("sword", "2d6+4"), Weapon("axe", "3d6+10")
BOW = Weapon("bow", "1d8", ranged="projectile", increment=20)
STILL = Speed(land=0)
POST = dummy(speed=STILL, attacks=())
WARRIOR = dummy(attacks=(SWORD,), base_attack=6)
GAZER = dummy(Gaze(dc=18), name="Gazer")
BRUTE = dummy(attacks=(AXE,), base_attack=5)


def position(*places, rows=(), light="bright"):
    """Each place is a creature, its square, and "a" or "b". It is the turn of the first."""
    fight = arena(*rows)
    fight.set_environment(Environment(light=light))
    ids = [fight.spawn(creature, at=at, side=side) for creature, at, side in places]
    start(fight, *ids)
    return fight, *ids


def caster(*spells, level=7, **fields):
    book = arena()._library
    powers = (Power(book.spell(name), level, "int", uses=1, kind="spell") for name in spells)
    return dummy(*powers, **{"attacks": (), **fields})


def turn(fight):
    return ai_turn(fight, "tactical")


def first(actions, *kinds):
    return next(action for action in actions if isinstance(action, kinds))


def cast_in(actions):
    cast = first(actions, Cast)
    return cast.spell, cast.target


def caught_in_its_area(fight):
    while not isinstance(action := fight.suggest("tactical"), Cast | EndTurn):
        fight.do(action)
    return list(fight.footprint(action).creatures)


def away(fight, a, b):
    return fight.grid.distance(fight.position(a), fight.position(b))


def test_it_finishes_the_wounded_foe_first():
    fight, _, _, hurt = position((WARRIOR, (5, 5), "a"), (WARRIOR, (6, 5), "b"), (WARRIOR, (6, 6), "b"))
    fight.add(hurt, Health(damage=85))
    assert first(turn(fight), FullAttack).target == hurt


def test_it_goes_for_the_foe_that_does_the_most_harm():
    fight, _, _, brute = position((WARRIOR, (5, 5), "a"), (dummy(), (6, 5), "b"), (BRUTE, (6, 6), "b"))
    assert first(turn(fight), FullAttack).target == brute


def test_it_walks_round_to_flank():
    fight, rogue, _, _ = position(("rogue", (9, 1), "a"), (WARRIOR, (7, 5), "a"), (dummy(), (8, 5), "b"))
    attack = fight.suggest("tactical")
    fight.do(attack)
    assert fight.position(rogue) == (9, 5)
    assert isinstance(fight.suggest("tactical"), Attack)


def test_it_steps_up_and_makes_a_full_attack():
    fight, _, _ = position((WARRIOR, (5, 5), "a"), (dummy(), (7, 5), "b"))
    assert [type(action) for action in turn(fight)] == [FiveFootStep, FullAttack]


def test_it_takes_the_long_way_past_a_foes_reach():
    guard = replace(BRUTE, speed=STILL, hp=400, ac=40)
    fight, hero, _, prey = position(
        (replace(WARRIOR, speed=Speed(land=9)), (2, 5), "a"), (guard, (5, 5), "b"), (replace(BRUTE, hp=9), (8, 5), "b")
    )
    assert not of(fight.do(fight.suggest("tactical")), OpportunityTaken)
    assert away(fight, hero, prey) == 1


def test_a_big_creature_stands_where_it_fits():
    rows = ["." * 12, "....#.......", *["." * 12] * 6]
    fight, ogre, _ = position(("ogre", (0, 1), "a"), (dummy(hp=400), (6, 1), "b"), rows=rows)
    assert first(turn(fight), Attack, Charge)
    assert fight.get(ogre, Squeezing) is None


def test_it_charges_a_foe_that_one_move_would_not_reach():
    fight, _, foe = position((WARRIOR, (1, 5), "a"), (dummy(attacks=(BOW,)), (11, 5), "b"))
    assert first(turn(fight), Charge).target == foe


def test_it_power_attacks_only_what_it_can_hardly_miss():
    mauler = dummy(Feat("power attack"), attacks=(Weapon("maul", "3d6+10", grip="two-handed"),), base_attack=5)
    for armor, wild in ((2, True), (18, False)):
        fight, _, _ = position((mauler, (5, 5), "a"), (replace(POST, ac=armor), (6, 5), "b"))
        assert bool(first(turn(fight), Attack).power_attack) == wild


def test_an_archer_shoots_and_ends_its_turn_behind_cover():
    rows = ["..............", "..............", "...#..........", "...#..........", ".............."]
    sniper = dummy(attacks=(replace(BOW, damage="4d8"),), speed=STILL, base_attack=5)
    fight, archer, foe = position((dummy(attacks=(BOW,)), (2, 0), "a"), (sniper, (13, 2), "b"), rows=rows)
    assert fight.grid.cover((13, 2), (2, 0)) == "none"
    assert first(turn(fight), Attack).target == foe
    assert fight.grid.cover((13, 2), fight.position(archer)) != "none"


def test_a_caster_gets_out_of_reach_to_cast():
    fight, mage, foe = position((caster("magic missile"), (5, 5), "a"), (BRUTE, (6, 5), "b"))
    before = len(fight.events)
    assert not first(turn(fight), Cast).defensively
    assert away(fight, mage, foe) > 1
    assert not of(fight.events[before:], OpportunityTaken)


def healers_turn(damage):
    fight, _, friend, _ = position(
        (caster("cure serious wounds", attacks=(CLUB,)), (3, 5), "a"), (WARRIOR, (6, 5), "a"), (BRUTE, (7, 5), "b")
    )
    fight.add(friend, Health(damage=damage))
    return [(action.spell, action.target == friend) for action in turn(fight) if isinstance(action, Cast)]


def test_it_heals_a_friend_who_is_about_to_fall_or_has_and_not_a_scratch():
    assert healers_turn(85) == healers_turn(103) == [("cure serious wounds", True)]
    assert healers_turn(15) == []


def test_it_frees_a_paralyzed_friend():
    fight, _, friend, _ = position(
        (caster("remove paralysis", attacks=(CLUB,)), (3, 5), "a"), (WARRIOR, (6, 5), "a"), (BRUTE, (9, 5), "b")
    )
    fight.apply(friend, "paralyzed", rounds=5)
    assert cast_in(turn(fight)) == ("remove paralysis", friend)


WARDS = ("death ward", "resist energy", "see invisibility", "align weapon")


def ward_against(foe):
    fight, *_ = position((caster(*WARDS), (5, 5), "a"), (WARRIOR, (6, 5), "a"), (foe, (9, 5), "b"))
    cast = first(turn(fight), Cast)
    return cast.spell, cast.variant


def test_it_picks_the_ward_that_answers_the_foe():
    spectre, wolf = (
        replace(arena()._library.creature(name), name="Thing", hp=90) for name in ("spectre", "winter wolf")
    )
    assert ward_against(spectre) == ("death ward", None)
    assert ward_against(wolf) == ("resist energy", "cold")
    assert ward_against(dummy(DamageReduction(10, "lawful"))) == ("align weapon", "lawful")


def struck_by_the_invisible(victim, *traits):
    fight, lurker, hero, _ = position(
        (dummy(Invisible(), *traits), (6, 5), "b"), (victim, (5, 5), "a"), (BRUTE, (1, 9), "a")
    )
    fight.force_dice(19)
    fight.do(Attack(lurker, hero))
    fight.do(EndTurn(lurker))
    return fight


def test_it_casts_see_invisibility_once_something_unseen_has_struck():
    assert first(turn(struck_by_the_invisible(caster(*WARDS))), Cast).spell == "see invisibility"


def test_it_throws_flour_on_what_it_cannot_see():
    fight = struck_by_the_invisible(dummy(attacks=()))
    fight.give(fight.current, "bag of flour")
    assert first(turn(fight), ThrowFlour).at[:2] == (6, 5)


def test_it_makes_light_in_the_dark():
    fight, mage, _ = position((caster("light"), (1, 1), "a"), (POST, (18, 10), "b"), light="dark")
    assert cast_in(turn(fight)) == ("light", mage)
    fight, *_ = position(("rogue", (1, 1), "a"), (POST, (18, 10), "b"), light="shadowy")
    assert first(turn(fight), Wear)


def stance_toward(gazer, at, viewer=WARRIOR):
    fight = arena()
    _, hero = fight.spawn(gazer, at=at, side="b"), fight.spawn(viewer, at=(2, 5), side="a")
    fight.policies["a"] = AI.named("tactical")
    fight.start(fight.creatures)
    fight.do(EndTurn(fight.current))
    return next(figure.eyes for figure in fight.view().creatures if figure.id == hero)


def test_its_eyes_answer_the_danger_of_a_gaze():
    assert stance_toward(GAZER, (4, 5)) == "shut"
    assert stance_toward(dummy(Gaze(Damage("2d6"), dc=14), name="Gazer"), (4, 5)) == "averted"
    assert stance_toward(replace(GAZER, speed=Speed(land=2)), (19, 5)) == "open"


def test_it_minds_a_gaze_that_its_own_move_would_bring_it_under():
    assert stance_toward(GAZER, (17, 5)) != "open"  # 15 squares: its own 6, the gazer's 6, and a range of 6


def test_one_who_can_fight_blind_shuts_its_eyes_sooner():
    def stance(*feats):
        viewer = dummy(*map(Feat, feats), attacks=(SWORD,), base_attack=6)
        return stance_toward(dummy(Gaze(Damage("2d6"), dc=14), name="Gazer"), (4, 5), viewer)

    assert (stance(), stance("blind-fight")) == ("averted", "shut")


def test_a_caster_keeps_beyond_a_gazers_walk_and_stare():
    crawler = replace(GAZER, speed=Speed(land=2), hp=200)
    fight, wizard, gazer = position((caster("scorching ray", "fireball"), (2, 5), "a"), (crawler, (10, 5), "b"))
    assert cast_in(turn(fight))
    assert away(fight, wizard, gazer) > 2 + 6


def test_a_gazer_stares_at_open_eyes():
    fight, _, foe = position((GAZER, (2, 5), "a"), (WARRIOR, (16, 5), "b"))
    fight.add(foe, Position(6, 5))
    assert first(turn(fight), AimGaze).target == foe


def weapon_against(foe, *gifts):
    fight, fighter, _ = position(("fighter", (5, 5), "a"), (foe, (6, 5), "b"))
    for gift in gifts:
        fight.give(fighter, gift)
    actions = turn(fight)
    return any(isinstance(action, Wield) for action in actions), first(actions, Attack, FullAttack).weapon


def test_it_draws_the_weapon_that_beats_damage_reduction_and_no_other():
    assert weapon_against(dummy(DamageReduction(10, "silver"))) == (True, "masterwork silver longsword")
    assert weapon_against(dummy(DamageReduction(10, "bludgeoning"))) == (True, "warhammer")
    assert weapon_against(dummy(DamageReduction(10, "magic"))) == (False, "+1 longsword")


def test_it_brings_fire_against_regeneration():
    assert weapon_against(dummy(Regeneration(5)), "+1 flaming longsword") == (True, "+1 flaming longsword")
    fight, *_ = position((caster("lightning bolt", "fireball"), (1, 5), "a"), (dummy(Regeneration(5)), (10, 5), "b"))
    assert first(turn(fight), Cast).spell == "fireball"


def test_it_finishes_a_fallen_regenerator_with_a_coup_de_grace_of_fire():
    fight, hero, troll, _ = position((dummy(attacks=()), (5, 5), "a"), ("troll", (6, 5), "b"), (POST, (19, 11), "b"))
    fight.give(hero, "+1 flaming longsword", "wielded")
    fight.add(troll, Health(nonlethal=80))
    assert first(turn(fight), CoupDeGrace).target == troll


def test_it_turns_a_crowd_of_undead():
    fight, *_ = position(("cleric", (2, 5), "a"), *(("wight", (7, y), "b") for y in (3, 5, 7)))
    assert first(turn(fight), TurnUndead)


def test_it_picks_the_spell_that_ignores_spell_resistance():
    def bolt(name, dice, resisted):
        return Power(Spell(name, 2, (Damage(dice),), spell_resistance=resisted), 3, kind="spell")

    mage = dummy(bolt("strong", "6d6", True), bolt("sure", "3d6", False))
    for foe, spell in ((dummy(), "strong"), (dummy(SpellResistance(22)), "sure")):
        fight, *_ = position((mage, (1, 5), "a"), (foe, (6, 5), "b"))
        assert first(turn(fight), Cast).spell == spell


def in_a_field(first_to_act, foe):
    fight, actor, _, warden = position((first_to_act, (5, 5), "a"), (foe, (15, 5), "b"), (POST, (5, 7), "a"))
    fight.apply(warden, "antimagic field")
    return fight, actor, warden


def test_a_caster_leaves_an_antimagic_field_to_cast():
    fight, mage, warden = in_a_field(caster("magic missile"), POST)
    assert first(turn(fight), Cast).spell == "magic missile"
    assert away(fight, mage, warden) > 2


def test_an_archer_shelters_from_spells_in_an_antimagic_field():
    fight, archer, warden = in_a_field(dummy(attacks=(BOW,), hp=30), caster("fireball"))
    fight.add(archer, Position(5, 2))
    assert first(turn(fight), Attack)
    assert away(fight, archer, warden) <= 2


def test_it_puts_a_fireball_where_it_spares_its_friend():
    fight, _, _, *foes = position(
        (caster("fireball"), (1, 5), "a"), (WARRIOR, (9, 5), "a"), (BRUTE, (10, 5), "b"), (BRUTE, (11, 6), "b")
    )
    assert caught_in_its_area(fight) == foes


def test_it_moves_to_line_up_its_breath():
    fight, _, *foes = position(("young adult blue dragon", (2, 1), "a"), *((WARRIOR, (x, 8), "b") for x in (9, 12, 15)))
    assert caught_in_its_area(fight) == foes


def test_it_saves_its_breath_for_a_crowd():
    breath = Power(
        Spell("breath", 0, (Damage("4d6"),), range="personal", area=Area("cone", 3)), recharge="1d4", kind="su"
    )
    hound = dummy(breath, attacks=(Weapon("bite", "3d6+2"),), base_attack=5, speed=STILL)
    for others, kind in ((((5, 0), (5, 11)), Attack), (((7, 5), (7, 6)), Cast)):
        fight, *_ = position((hound, (5, 5), "a"), (dummy(), (6, 5), "b"), *((dummy(), at, "b") for at in others))
        assert isinstance(fight.suggest("tactical"), kind)


def test_a_flying_archer_keeps_above_those_who_cannot_shoot():
    fight, flier, _ = position(
        (dummy(attacks=(BOW,), speed=Speed(fly=6)), (9, 5), "a"), (BRUTE, (12, 5), "b"), rows=["." * 14] * 7
    )
    assert first(turn(fight), Attack)
    assert fight.position(flier)[2:] >= (2,)


def test_it_draws_a_bow_against_a_flier():
    fight, rogue, _ = position(("rogue", (5, 5), "a"), (dummy(speed=Speed(fly=6)), (9, 5, 4), "b"))
    turn(fight)
    next_turn_of(fight, rogue)
    assert first(turn(fight), Attack).weapon == "masterwork shortbow"


def test_it_lowers_its_shield_for_a_bow_and_raises_it_again_with_the_sword():
    bird = dummy(speed=Speed(fly=6), hp=400)
    fight, fighter, flier = position(("level 10 fighter", (5, 5), "a"), (bird, (9, 5, 4), "b"))
    guarded, actions = fight.sheet(fighter)["ac"], []
    for _ in range(2):
        actions += turn(fight)
        next_turn_of(fight, fighter)
    assert "longbow" in first(actions, Attack, FullAttack).weapon
    assert fight.sheet(fighter)["ac"] < guarded
    fight.spawn(dummy(hp=400), at=(19, 10), side="b")
    fight.despawn(flier)
    for _ in range(5):
        turn(fight)
        next_turn_of(fight, fighter)
    assert fight.sheet(fighter)["ac"] == guarded


def test_it_strikes_from_the_ether_and_retreats_and_its_prey_readies_a_blow():
    fight, spider, prey = position(("phase spider", (9, 5), "a"), (dummy(Immunity("poison")), (3, 5), "b"))
    fight.add(spider, Ethereal())
    assert [type(action) for action in turn(fight)] == [Move]
    next_turn_of(fight, spider)
    assert [type(action) for action in turn(fight)] == [ShiftPlane, Attack, ShiftPlane]
    next_turn_of(fight, spider)
    turn(fight)
    next_turn_of(fight, prey)
    assert first(turn(fight), Ready).trigger == "attacks"


def test_a_sneak_hides_when_it_has_cover_and_time():
    rows = ["..........", "..#.......", ".........."]
    sneak = dummy(attacks=(BOW,), speed=STILL, skill_ranks={"hide": 10})
    fight, hero, _ = position((sneak, (1, 1), "a"), (POST, (9, 0), "b"), rows=rows)
    assert [type(action) for action in turn(fight)] == [Attack, Hide]
    assert fight.get(hero, Hiding)


def test_it_opens_doors_to_hunt_down_an_unseen_foe():
    rows = ["....#....#...", "....+....#...", "....#....+..."]
    fight, *_ = position((WARRIOR, (0, 0), "a"), (replace(POST, hp=5), (12, 0), "b"), rows=rows)
    actions = []
    while not fight.over and fight.round < 12:
        actions.append(fight.suggest("tactical"))
        fight.do(actions[-1])
    assert fight.winner == "a"
    assert len(of(actions, OpenDoor)) == 2


def test_it_takes_on_the_foe_that_none_of_its_friends_can_touch():
    fight, _, _, _, wraith = position(
        ("wraith", (5, 5), "a"), ("mummy", (1, 1), "a"), ("wight", (6, 5), "b"), ("wraith", (6, 6), "b")
    )
    assert first(turn(fight), Attack).target == wraith


def test_it_sings_only_where_the_song_takes_more_foes_than_friends():
    for side, sings in (("b", True), ("a", False)):
        fight, *_ = position(("harpy", (5, 5), "a"), (WARRIOR, (9, 5), "b"), (WARRIOR, (1, 1), side))
        assert isinstance(fight.suggest("tactical"), Sing) == sings


def test_two_wary_sides_still_come_to_blows():
    wary = replace(BRUTE, hp=30, base_attack=11)
    fight, *_ = position((wary, (0, 0), "a"), (wary, (0, 2), "a"), (wary, (19, 11), "b"), (wary, (19, 9), "b"))
    list(play_out(fight, ai="tactical", max_rounds=15))
    assert fight.over


def test_late_in_a_fight_it_takes_the_blow_that_it_has_over_a_better_one_to_come():
    def strikes_in(round_):
        dart = Weapon("dart", "1d2", ranged="projectile", increment=20)
        mauler = dummy(attacks=(replace(AXE, damage="6d6"), dart), base_attack=11)
        fight, *_ = position((mauler, (0, 5), "a"), (dummy(hp=400), (14, 5), "b"))
        while fight.round < round_:
            fight.do(EndTurn(fight.current))
        return any(isinstance(action, Attack | FullAttack) for action in turn(fight))

    assert (strikes_in(7), strikes_in(10)) == (False, True)


def test_two_who_cannot_find_each_other_across_the_planes_meet_in_the_end():
    fight = arena(*["." * 16] * 2)
    lurker = fight.spawn(dummy(Ethereal(), EtherealJaunt(), speed=STILL, hp=1), at=(0, 0), side="a")
    fight.spawn(dummy(attacks=(BOW,), speed=STILL, base_attack=15), at=(15, 0), side="b")
    fight.start()
    list(play_out(fight, ai="tactical", max_rounds=30))
    assert fight.sheet(lurker)["hp"] < 1


def test_what_its_side_does_not_know_changes_nothing():
    rows = ["..........#...."] * 8

    def first_turn(*unknown):
        fight, *_ = position(("wizard", (1, 1), "a"), (WARRIOR, (2, 3), "a"), (BRUTE, (8, 6), "b"), *unknown, rows=rows)
        assert len(fight.view("a").creatures) == 3
        fight.force_dice(*[3] * 12)
        return turn(fight)

    ghostly = dummy(Ethereal(), Modifier("ac", 5))
    assert first_turn() == first_turn(("medusa", (12, 3), "b"), (ghostly, (3, 1), "b"), (ghostly, (7, 6), "b"))


def test_it_cannot_tell_what_would_hurt_a_foe_that_it_has_only_located():
    plain, warded = (struck_by_the_invisible("fighter", *traits) for traits in ((), (DamageReduction(15, "silver"),)))
    assert plain.suggest("tactical") == warded.suggest("tactical")
    warded.remove(1, Invisible)
    assert isinstance(warded.suggest("tactical"), Wield)


def test_it_chooses_alike_in_slices_whole_and_from_a_save():
    fight = stage("temple", seed=2, ai="tactical")
    for _ in range(5):
        copy = Encounter.loads(fight.dumps())
        *pauses, action = fight.think("tactical")
        assert not any(pauses)
        assert action == fight.suggest("tactical") == copy.suggest("tactical")
        copy.close()
        fight.do(action)

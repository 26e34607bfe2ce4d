"""A creature's standing figures, built from its parts and cached with their explanation."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from ..components.body import Abilities, Body, Feat, Health, HitDice, Modifier, Speed, Squeezing
from ..components.items import Armored, Weapon
from ..components.words import Ability, Save
from ..engine.dice import Dice, parse_dice
from ..engine.modifiers import REMAINDER, Term, Total, stack
from ..engine.play import Play
from .conditions import condition_terms, conditions, is_hampered_by
from .questions import EffectiveLevel, Pace, Standing, StandingArmor, WeaponDice
from .space import SIZE_MODIFIER, SIZES, size_rank

P = ParamSpec("P")
R = TypeVar("R")

SAVE_ABILITY: dict[Save, Ability] = {"fort": "con", "ref": "dex", "will": "wis"}
_SKILLS_BY_ABILITY: dict[Ability, tuple[str, ...]] = {
    "str": ("climb", "jump", "swim"),
    "dex": ("balance", "escape artist", "hide", "move silently", "open lock", "ride", "tumble"),
    "con": ("concentration",),
    "int": ("craft", "disable device", "knowledge", "search", "spellcraft"),
    "wis": ("heal", "listen", "sense motive", "spot", "survival"),
    "cha": ("bluff", "diplomacy", "disguise", "intimidate", "use magic device"),
}
_SKILL_ABILITY = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}
_HAMPERED_BY_ARMOR = frozenset({"balance", "climb", "escape artist", "hide", "jump", "move silently", "swim", "tumble"})
_STAT_RULES = {
    "attack": "d20.attack-roll",
    "damage": "d20.damage",
    "ac": "d20.armor-class",
    "initiative": "d20.initiative",
    "speed": "d20.speed",
    **dict.fromkeys(("fort", "ref", "will", "saves"), "d20.saves"),
}
BODY_ARMOR = frozenset({"armor", "shield", "natural armor"})
BORROWED = "form"
"""The type of a term that a borrowed body adds to a score. It changes no hit points."""
DEX = "dex"
"""The source of the Dexterity term."""


def cached(figure: Callable[Concatenate[Play, int, P], R]) -> Callable[Concatenate[Play, int, P], R]:
    """For what rests on one creature's own components, and not on its place or its turn."""

    @wraps(figure)
    def from_memo(play: Play, creature: int, /, *args: P.args, **kwargs: P.kwargs) -> R:
        memo, key = play.rows[creature].memo, (figure, args)
        found: R = memo.get(key, memo)  # one look-up, since a weapon is slow to hash
        if found is memo:
            found = memo[key] = figure(play, creature, *args, **kwargs)
        return found

    return from_memo


@cached
def has_feat(play: Play, creature: int, name: str, /) -> bool:
    return any(feat.name == name for feat in play.traits(creature, Feat))


def _source_of(mod: Modifier, place: int) -> str:
    return mod.source or f"modifier {place}"


def force_armor(play: Play, creature: int) -> set[str]:
    """The sources of its armor terms that are made of force."""
    return {_source_of(mod, place) for place, mod in enumerate(play.traits(creature, Modifier), 1) if mod.force}


def modifier_terms(
    play: Play, creature: int, stat: str, applies: Callable[[Modifier], bool] | None = None
) -> list[Term]:
    """The modifier traits on a statistic. Those limited to a weapon or a descriptor count if `applies` says so."""
    rule = _STAT_RULES.get(stat, "d20.checks")
    return [
        Term(mod.value, rule, _source_of(mod, place), mod.bonus_type)
        for place, mod in enumerate(play.traits(creature, Modifier), 1)
        if mod.stat == stat and (not (mod.weapon or mod.against) or (applies is not None and applies(mod)))
    ]


def _answered(play: Play, creature: int, stat: str) -> list[Term]:
    return play.ask(Standing(creature, stat)).terms


def standing_terms(
    play: Play, creature: int, *stats: str, applies: Callable[[Modifier], bool] | None = None
) -> list[Term]:
    return [
        term
        for stat in stats
        for term in (
            *modifier_terms(play, creature, stat, applies),
            *condition_terms(play, creature, stat),
            *_answered(play, creature, stat),
        )
    ]


@cached
def score(play: Play, creature: int, ability: Ability, /) -> int | None:
    base: int | None = getattr(play.need(creature, Abilities), ability)
    if base is None:
        return None
    if ability in ("str", "dex") and ("helpless" if ability == "dex" else "paralyzed") in conditions(play, creature):
        return 0
    return own_score(play, creature, ability)


@cached
def own_score(play: Play, creature: int, ability: Ability, /) -> int | None:
    """Before being helpless or paralyzed makes it count as 0. It asks about no condition, so they may rest on it."""
    base: int | None = getattr(play.need(creature, Abilities), ability)
    terms = (*modifier_terms(play, creature, ability), *_answered(play, creature, ability))
    return None if base is None else max(0, base + (stack(terms).value if terms else 0))


def modifier(play: Play, creature: int, ability: Ability) -> int:
    value = score(play, creature, ability)
    return 0 if value is None else (value - 10) // 2


def ability_term(play: Play, creature: int, ability: Ability) -> Term:
    return Term(modifier(play, creature, ability), "d20.ability-modifier", ability)


def ability_dc(play: Play, creature: int, ability: Ability, base: int = 10, rule: str = "d20.save-dcs") -> Total:
    """The save DC of a creature's own special attack."""
    parts = {
        "base": base,
        "half racial hit dice": play.need(creature, HitDice).racial // 2,
        ability: modifier(play, creature, ability),
    }
    terms = [Term(value, rule, source) for source, value in parts.items()]
    return stack((*terms, *lost_from_dc(play, creature, play.need(creature, HitDice).racial)))


def lost_from_dc(play: Play, creature: int, hit_dice: int) -> list[Term]:
    """What a lower effective level takes from a DC that counts half of these Hit Dice."""
    lost = max(0, play.ask(EffectiveLevel(creature, hit_dice)).level) // 2 - hit_dice // 2
    return [Term(lost, "energy-drain.effective-level", "negative levels")] if lost else []


def total_hit_dice(play: Play, creature: int) -> int:
    dice = play.need(creature, HitDice)
    return max(1, dice.racial + dice.class_levels)


def _hardiness(play: Play, creature: int) -> int:
    """The Constitution modifier that counts toward hit points."""
    con = score(play, creature, "con")
    borrowed = sum(term.value for term in _answered(play, creature, "con") if term.bonus_type == BORROWED)
    return 0 if con is None else (max(0, con - borrowed) - 10) // 2


def bonus_hp(play: Play, creature: int) -> int:
    constitution = _hardiness(play, creature) * total_hit_dice(play, creature)
    return constitution + stack((*modifier_terms(play, creature, "hp"), *_answered(play, creature, "hp"))).value


def constitution_hp_lost(play: Play, creature: int) -> tuple[int, int]:
    """The hit points that a Constitution below its base takes, and those that it would take but for the floor."""
    base, dice = play.need(creature, Abilities).con, total_hit_dice(play, creature)
    healthy = 0 if base is None else (base - 10) // 2
    due = (healthy - _hardiness(play, creature)) * dice
    if due <= 0:
        return 0, 0
    whole = play.need(creature, HitDice).hp + healthy * dice + stack(modifier_terms(play, creature, "hp")).value
    taken = min(due, max(0, whole - dice))
    return taken, due - taken


@cached
def max_hp(play: Play, creature: int, /) -> int:
    _, spared = constitution_hp_lost(play, creature)
    return max(1, play.need(creature, HitDice).hp + bonus_hp(play, creature) + spared)


def hp(play: Play, creature: int) -> int:
    return max_hp(play, creature) - play.need(creature, Health).damage


def _size_and_squeezing(play: Play, creature: int) -> list[Term]:
    size = play.need(creature, Body).size
    terms = [Term(SIZE_MODIFIER[size], "d20.size-modifiers", size, "size")] if SIZE_MODIFIER[size] else []
    return [*terms, Term(-4, "d20.squeezing", "squeezing")] if play.has(creature, Squeezing) else terms


@cached
def armor_terms(play: Play, creature: int, /) -> tuple[Term, ...]:
    worn = play.traits(creature, Armored)
    pieces = [(w.armor.bonus + w.armor.enhancement, w.source, w.armor.weight == "shield") for w in worn]
    terms = [
        Term(10, "d20.armor-class", "base"),
        *(Term(bonus, "d20.armor-class", name, "shield" if shield else "armor") for bonus, name, shield in pieces),
        *_size_and_squeezing(play, creature),
        *standing_terms(play, creature, "ac"),
    ]
    armor = play.ask(StandingArmor(creature, terms))
    caps = [w.armor.max_dex for w in worn if w.armor.max_dex is not None and not armor.unencumbered]
    return *armor.terms, Term(min([modifier(play, creature, "dex"), *caps]), "d20.ability-modifier", DEX)


def armor_class(terms: list[Term] | tuple[Term, ...], *, touch: bool = False, dex_denied: bool = False) -> Total:
    def weighed(term: Term) -> Term:
        if touch and term.bonus_type in BODY_ARMOR:
            return term.cancelled("d20.touch-ac")
        agile = term.source == DEX or term.bonus_type == "dodge"
        if dex_denied and agile and (term.value > 0 or term.source == REMAINDER):
            return term.cancelled("d20.denied-dex")
        return term

    return stack(map(weighed, terms) if touch or dex_denied else terms)


def _for_weapon(weapon: Weapon) -> Callable[[Modifier], bool]:
    return lambda mod: mod.weapon in (weapon.name, weapon.base)


@cached
def attack_terms(play: Play, creature: int, weapon: Weapon, ranged: bool, /) -> tuple[Term, ...]:
    nimble = weapon.grip in ("light", "natural", "unarmed") or "finesse" in weapon.qualities
    finesse = nimble and has_feat(play, creature, "weapon finesse")
    use_dex = ranged or (finesse and modifier(play, creature, "dex") > modifier(play, creature, "str"))
    quality = weapon.enhancement or int(weapon.masterwork)
    return (
        Term(play.need(creature, HitDice).base_attack, "d20.attack-roll", "base attack"),
        ability_term(play, creature, "dex" if use_dex or score(play, creature, "str") is None else "str"),
        *_size_and_squeezing(play, creature),
        *([Term(quality, "d20.attack-roll", weapon.name, "enhancement")] if quality else []),
        *([Term(-5, "d20.natural-weapons", "secondary weapon")] if weapon.secondary else []),
        *standing_terms(play, creature, "attack", applies=_for_weapon(weapon)),
    )


@cached
def damage_terms(play: Play, creature: int, weapon: Weapon, strength_halves: int, /) -> tuple[Term, ...]:
    """`strength_halves` is how many halves of a Strength bonus count. A penalty counts whole, but for crossbows."""
    strength = 0 if "crossbow" in weapon.qualities else modifier(play, creature, "str")
    return (
        Term(strength * strength_halves // 2 if strength > 0 else strength, "d20.damage", "str"),
        *([Term(weapon.enhancement, "d20.damage", weapon.name, "enhancement")] if weapon.enhancement else []),
        *standing_terms(play, creature, "damage", applies=_for_weapon(weapon)),
    )


@cached
def weapon_dice(play: Play, creature: int, weapon: Weapon, /) -> Dice:
    return play.ask(WeaponDice(creature, parse_dice(weapon.damage))).dice


@cached
def save_terms(play: Play, creature: int, save: Save, descriptors: frozenset[str] = frozenset(), /) -> tuple[Term, ...]:
    return (
        Term(getattr(play.need(creature, HitDice).base_saves, save), "d20.saves", "base save"),
        ability_term(play, creature, SAVE_ABILITY[save]),
        *standing_terms(play, creature, save, "saves", applies=lambda mod: mod.against in descriptors),
    )


def ranks(play: Play, creature: int, skill: str) -> int:
    return sum(count for name, count in play.need(creature, HitDice).skill_ranks if name == skill)


@cached
def skill_terms(play: Play, creature: int, skill: str, /) -> tuple[Term, ...]:
    worn = play.traits(creature, Armored) if skill in _HAMPERED_BY_ARMOR else ()
    stealth = 4 * (SIZES.index("medium") - size_rank(play, creature)) if skill == "hide" else 0
    return (
        Term(ranks(play, creature, skill), "d20.checks", "ranks"),
        ability_term(play, creature, _SKILL_ABILITY[skill]),
        *(Term(-piece.armor.check_penalty, "d20.checks", piece.source) for piece in worn if piece.armor.check_penalty),
        *([Term(stealth, "d20.size-modifiers", "size", "size")] if stealth else []),
        *standing_terms(play, creature, skill, "checks"),
    )


def ability_check_bonus(play: Play, creature: int, ability: Ability) -> Total:
    return stack([ability_term(play, creature, ability), *standing_terms(play, creature, "checks")])


def initiative_bonus(play: Play, creature: int) -> Total:
    return stack([ability_term(play, creature, "dex"), *standing_terms(play, creature, "initiative", "checks")])


def wears(play: Play, creature: int, *weights: str) -> bool:
    return any(piece.armor.weight in weights for piece in play.traits(creature, Armored))


def is_slowed_by_armor(play: Play, creature: int) -> bool:
    return wears(play, creature, "medium", "heavy") and not has_feat(play, creature, "steady pace")


@cached
def speed(play: Play, creature: int, mode: str, /) -> Total:
    """Squares per move action by "land", "fly" and so on."""
    now: int = getattr(play.need(creature, Speed), mode)
    terms = [Term(now, "d20.speed", "base speed")]
    if now:
        terms += modifier_terms(play, creature, "speed")
    if now and is_slowed_by_armor(play, creature):
        terms.append(Term(-(now // 3), "d20.speed", "armor"))
    terms = play.ask(Pace(creature, mode, terms)).terms
    for name in ("blinded", "disabled"):
        if (now := stack(terms).value) and is_hampered_by(play, creature, name):
            terms.append(Term(now // 2 - now, conditions(play, creature)[name], name))
    total = stack(terms)
    return Total(max(0, total.value), total.terms)

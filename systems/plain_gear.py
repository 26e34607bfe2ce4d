"""What is left of a weapon, a suit of armor or any other item without its magic."""

from msgspec.structs import replace

from ..components.items import Ammunition, Armor, Item, Weapon


def plain_weapon(weapon: Weapon) -> Weapon:
    """A magic weapon is finely made, and the alignment of a natural one is its owner's own."""
    return replace(
        weapon,
        enhancement=0,
        masterwork=weapon.masterwork or (weapon.enhancement > 0 and weapon.grip != "natural"),
        alignments=weapon.alignments if weapon.grip == "natural" else (),
        qualities=tuple(quality for quality in weapon.qualities if quality not in ("ghost touch", "force")),
        riders=tuple(rider for rider in weapon.riders if rider.kind == "ex"),
        bane=(),
    )


def plain_armor(armor: Armor) -> Armor:
    return replace(armor, enhancement=0, ghost_touch=False)


def plain_item(item: Item) -> Item:
    return replace(
        item,
        weapon=item.weapon and plain_weapon(item.weapon),
        armor=item.armor and plain_armor(item.armor),
        ammunition=item.ammunition and Ammunition(item.ammunition.material),
        grants=item.grants if item.mundane else (),
        spell=None,
        mundane=item.mundane or item.contents is not None,
    )

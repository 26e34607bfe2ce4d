"""A scenario with one thing changed: a switch, or a creature's weapon."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import asdict, replace

from ..components.creature import Creature
from ..components.items import Item
from ..components.ruleset import Ruleset
from ..engine.plugin import Plugin
from ..systems.inventory import HANDS, hands_for
from .codec import codec_for, unknown
from .content import Library, key_of
from .files import FilePath
from .mistakes import MistakeError
from .scenarios import Scenario, read_scenario


def vary(
    scenario: Scenario | FilePath,
    *,
    switches: Mapping[str, str | int | bool] | None = None,
    wield: Mapping[str, str | Item] | None = None,
    plugins: Iterable[Plugin] = (),
) -> Scenario:
    """A copy with some fields of its `Ruleset` changed, or with other weapons in some creatures' hands.

    `wield` is by a creature's name or species. The new weapon replaces what it held, and stows a shield if need be.
    """
    plugins = tuple(plugins)
    scenario = scenario if isinstance(scenario, Scenario) else read_scenario(scenario, plugins=plugins)
    library = Library(codec_for(plugins), scenario.content)
    for name in switches or ():
        if name not in Ruleset.__struct_fields__:
            raise unknown("switch", name, Ruleset.__struct_fields__)
    if wield and scenario.state is not None:
        raise MistakeError("armed-already")
    ruleset = library.codec.decode({**asdict(scenario.ruleset), **(switches or {})}, Ruleset)
    creatures = [entrant.creature for entrant in scenario.entrants]
    for name, weapon in (wield or {}).items():
        item = weapon if isinstance(weapon, Item) else library.item(weapon)
        if item.weapon is None:
            raise MistakeError("not-a-weapon", item.name)
        for place in _called(name, creatures):
            creatures[place] = _wielding(creatures[place], item)
    entrants = (replace(entrant, creature=made) for entrant, made in zip(scenario.entrants, creatures, strict=True))
    return replace(scenario, ruleset=ruleset, entrants=tuple(entrants))


def _called(name: str, creatures: Sequence[Creature]) -> list[int]:
    for field in ("name", "species"):
        if found := [n for n, made in enumerate(creatures) if key_of(getattr(made, field) or "") == key_of(name)]:
            return found
    raise unknown("placed creature", name, (key_of(made.name) for made in creatures))


def _wielding(made: Creature, item: Item) -> Creature:
    stowed = tuple(worn for worn in made.worn if hands_for(item, "wielded") + hands_for(worn, "worn") > HANDS)
    # A stat block's own weapons are always at hand, and would be used in place of the new one.
    kept = (old for old in made.attacks if old.grip == "natural" or old.ranged == "projectile")
    worn = tuple(each for each in made.worn if each not in stowed)
    return replace(made, wielded=(item,), worn=worn, carried=(*made.carried, *stowed), attacks=tuple(kept))

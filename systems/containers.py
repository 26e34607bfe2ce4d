"""Bags, and those that are bigger inside than out."""

from msgspec.structs import replace

from ..components.items import Carried, Item
from ..components.turns import Action
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .conditions import check_able
from .economy import begin
from .inventory import RULE, carried, find_item, give, part_with
from .opportunity import provoke
from .questions import DeadMagic, Options

plugin = Plugin("containers")


class Rummaging(Action, frozen=True):
    item: str
    container: str | int


class TakeOut(Rummaging, frozen=True):
    pass


class PutIn(Rummaging, frozen=True):
    pass


def _open(play: Play, action: Rummaging) -> tuple[int, Item, tuple[Item, ...]]:
    check_able(play, action.actor, "use items")
    entity = find_item(play, action.actor, action.container)
    bag = play.need(entity, Item)
    if bag.contents is None:
        raise IllegalActionError(RULE, "not-a-container", name=bag.name)
    if not bag.mundane and play.ask(DeadMagic(action.actor)).rule:
        raise IllegalActionError(
            "antimagic.containers-keep-contents", "suppressed", creature=action.actor, name=bag.name
        )
    return entity, bag, bag.contents


@plugin.resolves(TakeOut)
def take_out(play: Play, action: TakeOut) -> None:
    entity, bag, contents = _open(play, action)
    place = next((n for n, item in enumerate(contents) if item.name.casefold() == action.item.casefold()), None)
    if place is None:
        known = tuple(item.name for item in contents)
        raise IllegalActionError(RULE, "no-such-item", creature=action.actor, name=action.item, known=known)
    with play.because(begin(play, action, "move", about=contents[place].name)):
        play.set(entity, replace(bag, contents=contents[:place] + contents[place + 1 :]))
        give(play, action.actor, contents[place])
        provoke(play, action.actor, "handling an item")


@plugin.resolves(PutIn)
def put_in(play: Play, action: PutIn) -> None:
    (entity, bag, contents), item = _open(play, action), find_item(play, action.actor, action.item)
    thing = play.need(item, Item)
    if thing.contents is not None or play.need(item, Carried).state != "stowed":
        raise IllegalActionError(RULE, "will-not-go-in", name=thing.name)
    with play.because(begin(play, action, "move", about=thing.name)):
        play.set(entity, replace(bag, contents=(*contents, thing)))
        part_with(play, item, None)
        provoke(play, action.actor, "handling an item")


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    for bag in carried(play, options.actor):
        names = dict.fromkeys(item.name for item in play.need(bag, Item).contents or ())
        options.actions += [TakeOut(options.actor, name, bag) for name in names]

"""Orders and questions put to a charmed or compelled creature."""

from typing import ClassVar, Literal, TypeAlias

from msgspec.structs import replace

from ..components.body import Identity
from ..components.items import Carried, Item
from ..components.minds import Languages, Orders, Swayed
from ..components.turns import Action, AnyCommand
from ..engine.choices import Choice
from ..engine.events import Event
from ..engine.modifiers import Total
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Delay, Drop, EndTurn, Offensive
from .activity import stir
from .attacks import check_target
from .checks import wins_tie
from .conditions import can_act, conditions, inability, is_down
from .economy import actions_left, begin, is_legal
from .figures import ability_check_bonus, score
from .inventory import carried, drop
from .knowledge import learn, side_awareness
from .minds import causes, impel, impelled_view, release, saves_again, step_toward
from .sides import side_of
from .trace import ruled
from .weapons import threatens

plugin = Plugin("orders")

Nature: TypeAlias = Literal["ordinary", "unusual", "abhorrent", "suicidal"]
_SPEAKS_FROM = 3  # Intelligence


class GiveOrder(Action, frozen=True):
    """Tell a creature that one has charmed or compels to take `action` as its turn starts. Free, once a round.

    An attack is pressed from turn to turn. An "unusual" order is one that it would refuse even a close friend.
    """

    action: AnyCommand
    nature: Nature = "ordinary"


class Demand(Action, frozen=True):
    """Have a creature that one has charmed or compels list its belongings, give up the best, or betray its allies."""

    target: int
    what: Literal["belongings", "best item", "allies"]


class OrderAnswered(Event, frozen=True):
    creature: int
    giver: int
    obeys: bool

    involves: ClassVar = ("creature", "giver")

    @property
    def outcome(self) -> str:
        return "obeys" if self.obeys else "refuses"


class WillsOpposed(Event, frozen=True):
    """The opposed Charisma check between a charmed creature and the one who orders it."""

    creature: int
    giver: int
    die: int
    bonus: Total
    giver_die: int
    giver_bonus: Total
    resisted: bool

    involves: ClassVar = ("creature", "giver")
    audience: ClassVar = "referee"


class Disclosed(Event, frozen=True):
    """It has told the asker of one thing that it carries."""

    asker: int
    creature: int
    name: str

    involves: ClassVar = ("asker", "creature")
    audience: ClassVar = "own side"


def _languages(play: Play, creature: int) -> set[str]:
    if known := play.traits(creature, Languages):
        return {name.casefold() for trait in known for name in trait.names}
    return {"common"} if (score(play, creature, "int") or 0) >= _SPEAKS_FROM else set()


def _address(play: Play, action: Action, victim: int) -> bool:
    """Speak to it. Returns whether it takes that in, as a compelled creature always does."""
    giver, swayed = action.actor, play.get(victim, Swayed) or Swayed()
    check_target(play, giver, victim, frozenset())
    if giver != swayed.master and giver not in swayed.friends:
        raise IllegalActionError("charm.two-branches", "no-hold", creature=giver, target=victim)
    begin(
        play, action, "free", "charm.compulsion-obeys" if giver == swayed.master else "charm.friend-not-slave", victim
    )
    stir(play, giver, "still", talking=True)
    hears = not is_down(play, victim) and conditions(play, victim).keys().isdisjoint(("deafened", "asleep"))
    if giver == swayed.master or (hears and _languages(play, giver) & _languages(play, victim)):
        return True
    play.emit(OrderAnswered(victim, giver, False, rule="charm.no-shared-language"))
    return False


@plugin.resolves(GiveOrder)
def give_order(play: Play, action: GiveOrder) -> None:
    giver, task = action.actor, action.action
    if not isinstance(task, Action) or isinstance(task, EndTurn | Delay | GiveOrder):
        raise IllegalActionError("charm.friend-not-slave", "no-such-order", creature=giver)
    victim = task.actor
    understood, last = _address(play, action, victim), play.get(victim, Orders)
    if last and (last.giver, last.time) == (giver, play.time):
        raise IllegalActionError("charm.friend-not-slave", "already-ordered", creature=giver, target=victim)
    master = play.need(victim, Swayed).master
    if master not in (None, giver):
        raise IllegalActionError("charm.compulsion-obeys", "no-hold", creature=giver, target=victim)
    play.set(victim, Orders(giver, play.time))
    if not understood:
        return
    if giver == master:
        _answer(play, victim, task, "charm.compulsion-obeys")
    elif action.nature == "ordinary":
        _answer(play, victim, task, "charm.friend-not-slave")
    elif action.nature == "suicidal":
        _answer(play, victim, None, "charm.no-suicidal-orders")
    else:
        if action.nature == "abhorrent":
            play.then(_recoil, victim, giver)
        play.then(_oppose, victim, giver, task)


def _answer(play: Play, victim: int, task: Action | None, rule: str) -> None:
    orders = play.need(victim, Orders)
    play.set(victim, replace(orders, action=task))
    play.emit(OrderAnswered(victim, orders.giver, task is not None, rule=rule))


def _recoil(play: Play, victim: int, giver: int) -> None:
    with play.because(ruled(play, "charm.abhorrent-order", victim, giver)):
        for cause in [cause for cause in causes(play, victim, "charmed") if cause.creator == giver]:
            if saves_again(play, victim, cause, frozenset({"charm", "mind-affecting"})):
                release(play, victim, [cause], "charm.abhorrent-order")


def _oppose(play: Play, victim: int, giver: int, task: Action) -> None:
    if not play.has(victim, Orders):
        return  # it has thrown off the charm
    rule = "charm.opposed-charisma"
    own, other = ability_check_bonus(play, victim, "cha"), ability_check_bonus(play, giver, "cha")
    giver_die = play.roll(giver, "1d20").total
    level = giver_die + other.value - own.value
    die = play.die(victim, 20, level, level + 1)
    resisted = die > level or (die == level and wins_tie(play, victim, own.value, other.value))
    with play.because(play.emit(WillsOpposed(victim, giver, die, own, giver_die, other, resisted, rule=rule))):
        refuses = resisted and play.choose(Choice("order", victim, ("refuse", "obey"), "refuse", giver)) == "refuse"
        _answer(play, victim, None if refuses else task, rule)


def obey(play: Play, victim: int) -> None:
    """Carry out the standing order, closing in first if it is to attack."""
    orders = play.get(victim, Orders)
    if orders is None or not isinstance(task := orders.action, Action):
        return
    if not can_act(play, victim) or "move" not in actions_left(play, victim):
        return
    belief = impelled_view(play, victim)
    quarry = getattr(task, "target", None) if isinstance(task, Offensive) else None
    if quarry is None or not belief.has(quarry, Identity) or is_down(belief, quarry):
        play.set(victim, replace(orders, action=None))
        action = task if quarry is None and is_legal(belief, task) else None
    else:
        if isinstance(task, Offensive) and scruple(belief, task, quarry):
            task = replace(task, nonlethal=True)
        action = None if scruple(belief, task, quarry) else step_toward(belief, quarry, task)
    compelled = play.need(victim, Swayed).master is not None
    rule = "charm.compulsion-obeys" if compelled else "charm.friend-not-slave"
    if action:
        with play.because(ruled(play, rule, victim, orders.giver)):
            if impel(play, action) and action != task:
                play.then(obey, victim)


def scruple(play: Play, action: Action, target: int) -> IllegalActionError | None:
    """Why a charmed creature would not do this harm to that one, if it would not."""
    actor, swayed = action.actor, play.need(action.actor, Swayed)
    facts = {"creature": actor, "target": target}
    if swayed.master is not None or target == actor:
        return None
    if target in swayed.friends:
        return IllegalActionError("charm.friend-not-slave", "its-friend", **facts)
    if side_of(play, target) != side_of(play, actor):
        return None
    if not any(play.has(friend, Identity) and threatens(play, target, friend) for friend in swayed.friends):
        return IllegalActionError("charm.keeps-allegiance", "its-ally", **facts)
    gentle = isinstance(action, Offensive) and action.nonlethal
    return None if gentle else IllegalActionError("charm.former-allies", "only-to-subdue", **facts)


def _worth(item: Item) -> tuple[int, int]:
    magic = item.caster_level * bool(item.spell) + len(item.grants) + (item.weapon.enhancement if item.weapon else 0)
    return magic, item.charges


@plugin.resolves(Demand)
def demand(play: Play, action: Demand) -> None:
    asker, victim = action.actor, action.target
    if not _address(play, action, victim) or is_down(play, victim):
        return
    rule, items = "charm.volunteers-nothing", {item: play.need(item, Item) for item in carried(play, victim)}
    with play.because(play.emit(OrderAnswered(victim, asker, True, rule=rule))):
        if action.what == "belongings":
            for item in items.values():
                play.emit(Disclosed(asker, victim, item.name, rule=rule))
        elif action.what == "allies":
            for ally in play.holders(Identity):
                hidden = side_awareness(play, side_of(play, asker), ally) == "unaware"
                if hidden and side_of(play, ally) == side_of(play, victim):
                    learn(play, asker, ally, "located", rule)
        elif loose := [item for item in items if play.need(item, Carried).state != "worn"]:
            best = max(loose, key=lambda item: _worth(items[item]))
            play.emit(Disclosed(asker, victim, items[best].name, rule=rule))
            if not inability(play, victim, "use items"):
                drop(play, Drop(victim, best))

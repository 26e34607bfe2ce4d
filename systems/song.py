"""A song that captivates those who hear it."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..components.base import Duration, Held, Traits
from ..components.body import Identity
from ..components.conditions import Conditions
from ..components.effects import Grant
from ..components.monster_attacks import Captivated, CaptivatingSong, Singing
from ..components.turns import Action
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .actions import Move, StandUp
from .activity import stir
from .ai.wayfinding import approach
from .checks import saving_throw
from .clock import TimePassed
from .conditions import can_act, conditions
from .economy import begin, is_legal
from .effects import Delivery
from .exposure import expose, inure, is_exposed, is_kin
from .figures import ability_dc
from .luring import Danger, danger_on, walk_blindly, way_over_the_edge
from .movement import plan
from .questions import ArmorClass, ConditionsHeld, MayAct, MayReact, Options
from .space import distance, position
from .traits import TraitGained, attach, detach, held_by, strip

plugin = Plugin("song")

RULE = "effect.from-actions"
_SONG = frozenset({"sonic", "mind-affecting", "charm"})


class Sing(Action, frozen=True):
    """Start a captivating song as a standard action, or stop it as a free one. Keeping it up costs nothing."""

    on: bool = True


class Enthralled(Event, frozen=True):
    """A song has captivated the creature."""

    creature: int


class Lured(Event, frozen=True):
    """The song is about to lead its captive into danger, which gives it a second save."""

    creature: int
    danger: Danger

    @property
    def outcome(self) -> str:
        return self.danger


@plugin.resolves(Sing)
def sing(play: Play, action: Sing) -> None:
    actor = action.actor
    if not play.has(actor, CaptivatingSong):
        raise IllegalActionError(RULE, "no-such-ability", creature=actor, name="captivating song")
    if action.on == play.has(actor, Singing):
        raise IllegalActionError(RULE, "already-singing" if action.on else "not-singing", creature=actor)
    about = "starts singing" if action.on else "stops singing"
    with play.because(begin(play, action, "standard" if action.on else "free", RULE, about=about)):
        if action.on:
            attach(play, actor, Singing())
        else:
            _fall_silent(play, actor)


def _fall_silent(play: Play, singer: int) -> None:
    detach(play, singer, lambda entry: isinstance(entry.trait, Singing))


def _song_of(play: Play, singer: int, song: CaptivatingSong) -> Delivery:
    dc = ability_dc(play, singer, "cha")
    return Delivery(singer, "captivating song", song.kind, save="will", dc=dc, descriptors=_SONG)


def hearers_of_song(play: Play, singer: int, song: CaptivatingSong) -> list[int]:
    how = _song_of(play, singer, song)
    around = play.near(position(play, singer), song.range)
    others = (other for other in around if not is_kin(play, other, singer))
    return [other for other in others if is_exposed(play, other, singer, how, song.range)]


@plugin.on(Phase.TURN_START, order=65)
@plugin.on(Phase.ACTION)
@plugin.needs(Singing)
def carry(play: Play, occasion: int | Action) -> None:
    for singer in play.holders(Singing):
        song = play.get(singer, CaptivatingSong)
        if song and (hearers := hearers_of_song(play, singer, song)):
            stir(play, singer, talking=True)
            play.each(expose, hearers, Grant(Captivated()), _song_of(play, singer, song))


@plugin.after(TraitGained)
def tell_of_captive(play: Play, event: TraitGained) -> None:
    if isinstance(event.trait, Captivated) and event.trait.duration is None:
        play.emit(Enthralled(event.creature, rule=RULE))


@plugin.after(TimePassed)
def rest_voices(play: Play, event: TimePassed) -> None:
    for singer in play.holders(Singing):
        _fall_silent(play, singer)


def _spells_on(play: Play, creature: int) -> list[Held]:
    return [e for e in held_by(play, creature) if isinstance(e.trait, Captivated) and not e.suppressed_by]


@plugin.settles(Conditions, Traits, order=45)
@plugin.needs(Singing, Captivated)
def follow_the_song(play: Play, before: Mapping[int, Row]) -> None:
    for singer in play.holders(Singing):
        if not can_act(play, singer):
            _fall_silent(play, singer)
    for captive in play.holders(Captivated):
        for entry in _spells_on(play, captive):
            if entry.trait.duration is None and (entry.creator is None or not play.has(entry.creator, Singing)):
                _let_fade(play, captive, entry)


def _let_fade(play: Play, captive: int, entry: Held) -> None:
    attach(play, captive, replace(entry.trait, duration=Duration(turns=1)), creator=entry.creator)
    detach(play, captive, lambda other: other.key == entry.key)


def _singers_of(play: Play, captive: int) -> list[int]:
    creators = (entry.creator for entry in _spells_on(play, captive)) if play.has(captive, Captivated) else ()
    return [singer for singer in creators if singer is not None and play.has(singer, Identity)]


@plugin.on(Phase.TURN_START, order=85)
@plugin.needs(Captivated)
def walk_to_singer(play: Play, captive: int) -> None:
    singer = next(iter(_singers_of(play, captive)), None)
    if singer is None or not can_act(play, captive) or distance(play, captive, singer) <= 1:
        return
    # The walk is planned as if it were free to choose, since the song forbids it every action of its own.
    free = play.fork()
    strip(free, captive, Captivated)
    step = StandUp(captive) if "prone" in conditions(play, captive) else approach(free, captive, singer)
    if step is None and (path := way_over_the_edge(free, captive, singer)):
        step, danger = Move(captive, path=path), danger_on(free, captive, path)
        if _may_move(free, step) and not (danger and _comes_to_its_senses(play, captive, singer, danger)):
            walk_blindly(play, captive, path)
            _walk_on(play, step)
    elif step and is_legal(free, step):
        danger = _danger_of(free, step)
        if not (danger and _comes_to_its_senses(play, captive, singer, danger)):
            play.setting.registry.resolver(step)(play, step)
            _walk_on(play, step)


def _walk_on(play: Play, step: Action) -> None:
    play.phase(Phase.ACTION, step)
    play.then(walk_to_singer, step.actor)


def _may_move(play: Play, move: Move) -> bool:
    try:
        play.ask(MayAct(move))
    except IllegalActionError:
        return False
    return True


def _danger_of(play: Play, step: Action) -> Danger | None:
    if not isinstance(step, Move):
        return None
    terrain, path = plan(play, step)
    return danger_on(play, step.actor, path) if terrain.gait.mode == "walk" else None


def _comes_to_its_senses(play: Play, captive: int, singer: int, danger: Danger) -> bool:
    how = _song_of(play, singer, play.get(singer, CaptivatingSong) or CaptivatingSong())
    with play.because(play.emit(Lured(captive, danger, rule=RULE))):
        save = saving_throw(play, captive, "will", how.dc, how.descriptors, against=how.name)
    if save.success:
        with play.because(save):
            inure(play, captive, how)
            detach(play, captive, lambda entry: isinstance(entry.trait, Captivated) and entry.creator == singer)
            play.then(walk_to_singer, captive)  # another may be singing too
    return save.success


@plugin.answers(MayAct)
@plugin.needs(Captivated)
def captives_do_nothing(play: Play, question: MayAct) -> None:
    if play.has(question.action.actor, Captivated):
        raise IllegalActionError(RULE, "captivated", creature=question.action.actor)


@plugin.answers(MayReact)
@plugin.needs(Captivated)
def captives_let_pass(play: Play, question: MayReact) -> None:
    if play.has(question.creature, Captivated):
        question.forbidden_by = question.forbidden_by or RULE


@plugin.answers(ArmorClass)
@plugin.needs(Captivated)
def offer_no_resistance(play: Play, ac: ArmorClass) -> None:
    # It stands still for the singer, but nothing says that it is helpless.
    attacker = ac.swing.attacker
    if attacker in _singers_of(play, ac.target) and distance(play, attacker, ac.target) <= 1:
        ac.dex_denied_by.append("d20.denied-dex")


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    if play.has(actor, CaptivatingSong):
        options.actions.append(Sing(actor, not play.has(actor, Singing)))


@plugin.answers(ConditionsHeld)
@plugin.needs(Captivated)
def captivated(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Captivated):
        held.rules["captivated"] = "charm.compulsion-obeys"

"""What every part of the inspector works with: the study, the words, the controls and the one dialog."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import Rect, Surface

from ...api.examiner import Examiner
from ...components.base import type_name
from ...components.turns import Action, Command
from ...errors import IllegalActionError, InvalidValueError, StonegazeError
from ...formats.mistakes import worded
from ...formats.narration import Narrator
from ..board import Token
from ..game.offers import label_of, particulars
from ..game.scene import scene_of
from ..game.words import Words
from ..widgets import Controls, Entry, Option, Prompt, emblem_name
from ..widgets.palette import CLEAR, FOE
from .study import Study

_NOTICE_SECONDS = 7


class Desk:
    def __init__(self, study: Study, lang: str, controls: Controls) -> None:
        self.study, self.controls = study, controls
        self.words = Words(lang)
        self.prompt: Prompt | None = None
        self.typing: Entry | None = None
        self.tab = "cause"
        self.moving = False
        """While time is dragged or played, nothing slow is worked out."""
        self.notice, self.notice_is_a_fault, self.notice_seconds = "", False, 0.0

    @property
    def lang(self) -> str:
        return self.words.lang

    @property
    def narrator(self) -> Narrator:
        return self.study.timeline.fight._narrator(self.lang)

    def say(self, key: str, /, **values: object) -> str:
        return self.words(f"inspector.{key}", **values)

    def name(self, creature: int) -> str:
        return self.words.label(self.study.timeline.name(creature))

    def is_foe(self, creature: int) -> bool:
        return self.study.cast[creature].side != self.study.home_side

    def portrait(self, creature: int) -> Token:
        who = self.study.cast[creature].identity
        art = emblem_name(who.art, who.species, who.name, creature_type=who.creature_type)
        return Token(art, foe=self.is_foe(creature))

    def action_namer(self, moment: Examiner) -> Callable[[Command], str]:
        scene = scene_of(moment, "", moment.view(), moment.grid, {}, frozenset())

        def named(command: Command) -> str:
            if not isinstance(command, Action):
                return self.say("by-the-referee", command=type_name(type(command).__name__))
            label = self.action_name(type_name(type(command).__name__), label_of(self.words, command))
            return " · ".join(filter(None, (label, particulars(scene, self.words, command))))

        return named

    def action_name(self, kind: str, on_its_button: str = "") -> str:
        """The game's label for a kind of action, without its place for a name."""
        get = self.words.get
        usual = on_its_button or get(f"action.{kind}", get(f"do.{kind}", kind.replace("-", " ")))
        return get(f"inspector.action.{kind}", usual).partition("{")[0].rstrip("…: \u00a0")

    def search_box(self, surface: Surface, rect: Rect, name: str, entry: Entry, hint: str) -> None:
        """It takes what is typed once it has been clicked, and until something else is."""

        def focus(wanted: Entry | None) -> None:
            self.typing = wanted

        entry.draw(surface, rect, hint, focused=self.typing is entry, icon="find")
        self.controls.add(name, rect, partial(focus, entry), *["ctrl f"] * (name == "search"))
        if self.typing is entry:
            self.controls.typing = entry
            self.controls.key(partial(focus, None), "escape", "return")

    def tell(self, notice: str, *, fault: bool = False) -> None:
        self.notice, self.notice_is_a_fault, self.notice_seconds = notice, fault, _NOTICE_SECONDS

    def worded(self, error: StonegazeError) -> str:
        return self.narrator.refusal(error) if isinstance(error, IllegalActionError) else worded(error, self.lang)

    def ask(self, title: str, options: Iterable[Option], note: str = "") -> None:
        self.prompt = Prompt(title, list(options), note=note)

    def ask_text(self, title: str, accept: Callable[[str], object], text: str = "", note: str = "") -> None:
        self.prompt = Prompt(title, accept=accept, text=text, note=note)

    def ask_numbers(self, title: str, accept: Callable[[list[int]], object], note: str) -> None:
        def parsed(typed: str) -> None:
            try:
                numbers = [int(word) for word in typed.replace(",", " ").replace("−", "-").split()]
            except ValueError:
                numbers = []
            if not numbers:
                raise InvalidValueError(self.say("not-numbers", typed=typed))
            accept(numbers)

        self.ask_text(title, parsed, note=note)

    def ask_creature(self, pick: Callable[[int], object], among: Sequence[int] | None = None) -> None:
        self.ask(self.say("which-creature"), self.creature_options(pick, among))

    def creature_options(self, pick: Callable[[int], object], among: Sequence[int] | None = None) -> list[Option]:
        return [
            Option(self.name(each), partial(pick, each), f"{self.words.label(self.study.cast[each].side)} · #{each}")
            for each in (self.study.present if among is None else among)
        ]

    def ask_action(self, moment: Examiner, actor: int, pick: Callable[[Action], object], *, legal_only: bool) -> None:
        named, options = self.action_namer(moment), []
        for action in moment.conceivable(actor):
            possible = moment.can_do(action).possible
            if possible or not legal_only:
                icon, color = ("tick", CLEAR) if possible else ("cross", FOE)
                options.append(Option(named(action), partial(pick, action), icon=icon, color=color))
        self.ask(self.say("which-action", creature=self.name(actor)), options)

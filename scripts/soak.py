"""Random fights, with the invariants checked after every command.

python scripts/soak.py 0 20000 --log soak.jsonl [--stat-blocks DIR ...]
python scripts/soak.py 1234     # tells that one fight, and shows the traceback of its fault
"""

import json
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import seed_log
from invariants import Watch, require, state_of
from random_fights import SIDES, imported_from, legal_action, meddle, question, random_fight, wild

from stonegaze import AI, Action, Creature, Encounter, EndTurn, StonegazeError, defer, replay
from stonegaze.api.playing import MAX_ROUNDS
from stonegaze.systems.conditions import is_inert

PLAYERS = ("simple", "random", "tactical", "random", "simple", "roguelike")
STALE_ROUNDS = 12
"""A fight in which nobody has reached a new low of hit points for this long is a stalemate."""
RANDOM_ROUNDS = 4
"""After these, the simple AI finishes the fight of a random player, or of a roguelike one, which is random too."""
_LONGEST_TURN = 60  # commands
_SHADOWED = 6  # commands that a loaded copy plays beside the original


class Soak:
    def __init__(
        self,
        seed: int,
        imported: list[Creature],
        tell: Callable[[str], object] | None = None,
        max_rounds: int = MAX_ROUNDS,
    ) -> None:
        self.dice, self.player, self.tell = Random(seed), PLAYERS[seed % len(PLAYERS)], tell
        self.max_rounds = max_rounds
        self.fight = random_fight(seed, self.dice, imported)
        self.whimsical = self.player not in AI.names()
        self.fight.policies.update(dict.fromkeys(SIDES, defer if self.whimsical else AI.named(self.player)))
        self.watch = Watch(self.fight)
        self.commands = self.refusals = 0
        self.save_at = self.dice.randrange(1, 25)
        self.copy: Encounter | None = None
        self._closing = ExitStack()

    def run(self) -> dict:
        fight, dice = self.fight, self.dice
        with fight, self._closing:
            self._command(lambda each: each.start(initiative=self.player != "roguelike"))
            self._play_roguelike_turns() if self.player == "roguelike" else self._play_in_order()
            ending = "decided" if fight.over else "round limit" if fight.round > self.max_rounds else "stalemate"
            if dice.random() < 0.2:
                span = dice.choice(({"rounds": 12}, {"minutes": 30}, {"days": 2}))
                self._command(lambda each: each.advance(**span), may_be_refused=True)
            if self.copy is None:
                self._save_load_and_replay()
            self._read_it_all()
        return {"player": self.player, "ending": ending, "commands": self.commands, "refusals": self.refusals}

    def _goes_on(self) -> bool:
        return not self.fight.over and self.fight.round <= min(self.max_rounds, self.watch.last_low + STALE_ROUNDS)

    def _play_in_order(self) -> None:
        fight, turn, length = self.fight, None, 0
        while self._goes_on() and fight.current is not None:
            turn, length = (now := (fight.round, fight.current)), length + 1 if turn == now else 0
            require(length < _LONGEST_TURN, "every turn ends", turn)
            self._act(fight.current)

    def _play_roguelike_turns(self) -> None:
        while self._goes_on():
            for creature in self.fight.creatures:
                if creature in self.fight.creatures and not is_inert(self.fight._now(), creature):
                    self._act(creature)
            self._command(Encounter.next_round)

    def _act(self, actor: int) -> None:
        fight, dice = self.fight, self.dice
        if not self.whimsical or fight.round > RANDOM_ROUNDS:
            ai = "simple" if self.whimsical else self.player
            action = fight.suggest(ai, creature=actor)
            if self._shadowed():
                require(self.copy.suggest(ai, creature=actor) == action, "a loaded fight gets the same advice", action)
            self._try_something_illegal(action)
            self._do(action)
        elif dice.random() < 0.25:
            seed = dice.random()
            self._command(lambda each: meddle(each, Random(seed)), may_be_refused=True)
        else:
            action = EndTurn(actor) if dice.random() < 0.2 else legal_action(fight, actor, dice)
            other = self._try_something_illegal(action)
            if dice.random() < 0.15:
                self._ask(other or action)
            self._do(other if other and dice.random() < 0.5 else action)

    def _try_something_illegal(self, action: Action) -> Action | None:
        """Returns a variation on the action that turned out to be legal, if it met one."""
        legal = None
        for _ in range(4):
            if self.fight.refusal(other := wild(action, self.fight, self.dice)):
                require(not self._command(lambda each: each.do(other), may_be_refused=True), "refusals agree", other)
                break
            legal = other
        return legal

    def _ask(self, action: Action) -> None:
        fight, before = self.fight, state_of(self.fight)
        with suppress(StonegazeError):
            question(fight, action, self.dice)
        require(state_of(fight) == before, "a question changes nothing")

    def _do(self, action: Action) -> None:
        if self.tell:
            self.tell(f"> {action}")
        self._command(lambda each: each.do(action))

    def _shadowed(self) -> bool:
        return self.copy is not None and self.commands < self.save_at + _SHADOWED

    def _command(self, give: Callable[[Encounter], list], *, may_be_refused: bool = False) -> bool:
        """Whether it was carried out."""
        before = state_of(self.fight) if may_be_refused else None
        try:
            events = give(self.fight)
        except StonegazeError as refusal:
            if not may_be_refused:
                raise
            require(state_of(self.fight) == before, "a refused action changes nothing", refusal)
            _require_whole(str(refusal))
            self.refusals += 1
            return False
        if self.tell:
            self.tell(self.fight.explain(events))
        if self._shadowed():
            require(give(self.copy) == events, "a loaded fight plays on the same", self.commands)
        self.commands += 1
        if not self.fight.pending:
            self.watch.check(self.fight._ledger.trace[-1].events)
        if self.commands == self.save_at:
            self._save_load_and_replay()
        if self.fight.pending:
            option = self.dice.choice(self.fight.pending.options)
            self._command(lambda each: each.answer(option))
        return True

    def _save_load_and_replay(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "fight.json")).write_text(saved := self.fight.dumps(), "utf-8")
            self.copy = self._closing.enter_context(Encounter.load(path, policies=self.fight.policies))
            require(json.loads(self.copy.dumps()) == json.loads(saved), "a loaded fight saves the same")
            replay(path)

    def _read_it_all(self) -> None:
        fight, lang = self.fight, self.dice.choice(("en", "fr"))
        _require_whole(fight.explain(fight.events, lang=lang))
        _require_whole("\n".join(fight.log(fight.events, side=SIDES[0], lang=lang)))
        json.dumps([fight.sheet(creature) for creature in fight.creatures])


def _require_whole(text: str) -> None:
    gap = re.search(r"\{\w+[:}]|\bNone\b", text)
    require(not gap, "every sentence is whole", gap and text[max(0, gap.start() - 80) : gap.end() + 80])


def main() -> int:
    options = seed_log.parser_for(__doc__).parse_args()
    imported = imported_from(options.stat_blocks)
    if options.stop is None:
        soak = Soak(options.first, imported, print)
        print(*soak.fight.grid.rows, soak.fight.grid.walls, soak.fight.explain(soak.fight.events), sep="\n")
        print(soak.run())
        return 0
    print(f"imported creatures: {len(imported)}")
    lines = seed_log.run(lambda seed: Soak(seed, imported).run(), range(options.first, options.stop), options.log)
    return seed_log.summarize(lines)


if __name__ == "__main__":
    sys.exit(main())

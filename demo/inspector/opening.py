"""Taking up another fight: a file, or a rule's live example."""

from ...api.encounter import Encounter
from ...api.examples import Example, open_example
from ...api.expectations import to_its_end
from ...api.staging import stage
from ...formats.scenarios import is_save, read_scenario, scenario_names
from ..folders import typed_path
from .desk import Desk


def ask_for_a_file(desk: Desk) -> None:
    note = desk.say("open.note", names=", ".join(scenario_names()))
    desk.ask_text(desk.say("open.title"), lambda name: open_file(desk, name.strip("\"'")), note=note)


def open_file(desk: Desk, name: str) -> None:
    """A save, or a scenario, which is played through."""
    plugins = desk.study.timeline.fight._plugins
    path = name if name in scenario_names() else typed_path(name)
    if is_save(str(path)):
        fight = Encounter.load(path, plugins=plugins)
    else:
        scenario = read_scenario(path, plugins=plugins)
        fight = to_its_end(scenario, stage(scenario, plugins=plugins))
    with fight:
        desk.study.take_up(fight, "fight", is_another=True)
    desk.tab = "cause"


def show_example(desk: Desk, rule: str) -> None:
    example = open_example(rule)
    with example.fight as fight:
        desk.study.take_up(fight, "example", example.event, is_another=True)
    introduce(desk, example, rule)


def introduce(desk: Desk, example: Example, asked: str) -> None:
    desk.tab, desk.study.rule = "cause", example.rule
    if example.exact:
        desk.tell(desk.say("rule.shown", rule=example.rule))
    else:
        desk.tell(desk.say("rule.stands-in", asked=asked, rule=example.rule))
        desk.notice_seconds *= 3

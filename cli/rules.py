"""`stonegaze rules`."""

import json
from typing import Annotated

import typer

from ..formats import rulebook
from ..formats.codec import encode, unknown
from ..formats.messages import Messages
from . import options
from .terminal import say


def rules(
    wanted: Annotated[str | None, typer.Argument(metavar="[ID]", help="A rule, or a topic such as gaze.")] = None,
    as_json: options.JsonOption = False,
    lang: options.LanguageOption = None,
) -> None:
    """Show the rule book, with the code that implements each rule."""
    words = Messages(options.language(lang))
    book = rulebook.rules(words.lang)
    chosen = [rule for rule in book if wanted in (None, rule.id, rulebook.topic_of(rule.id))]
    if not chosen:
        by_topic = "." not in (wanted or "")
        raise unknown("rule", wanted, {rulebook.topic_of(rule.id) if by_topic else rule.id for rule in book})
    if as_json:
        say(json.dumps(encode(chosen), indent=2))
        return
    for rule in chosen:
        say(f"{rule.id} ({words.name(rule.kind)})\n  {rule.says}")
        say(f"  {words('cli.code', places=', '.join(rule.code) or words('cli.not-built'))}\n")
    if len(chosen) > 1:
        say(words("cli.built", built=sum(bool(rule.code) for rule in chosen), total=len(chosen)))
        return
    for ruling in rulebook.rulings_on(chosen[0].id, words.lang):
        parts = {"problem": ruling.problem, "ruling": ruling.ruling, "srd": ruling.srd}
        parts["switch"] = ", ".join(ruling.switches)
        lines = (words(f"cli.ruling.{part}", text=text) for part, text in parts.items() if text)
        say("\n  ".join((f"{ruling.id} {ruling.title}", *lines)))

"""The command's help, and Typer's complaints about its arguments, in French.

`messages/fr/help*.toml` gives each English paragraph its French.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import StringIO
from itertools import pairwise
from typing import Any

from ..formats.messages import LANGUAGES, Messages, user_language
from ..formats.rewording import in_french
from .terminal import complain

_TYPERS_OWN = re.compile(
    r"^(?:Usage|Options|Arguments|Commands):|\[default:|\brequired\]|\bCOMMAND \[ARGS\]", re.MULTILINE
)
_PLACEHOLDER = re.compile(r"[A-Z]{2,}")


def language_asked(arguments: Sequence[str]) -> str:
    """Help is printed before any option is read, so `--lang` is looked for here."""
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    asked = [value for name, value in pairwise(words) if name == "--lang" and value in LANGUAGES]
    return asked[-1] if asked else user_language()


def run_in_french(root: Any) -> int:
    """Run Typer's command, and return its exit code."""
    say = Messages("fr")
    for command in commands_of(root):
        _translate(command, say)
    try:
        return int(root.main(prog_name="stonegaze", standalone_mode=False) or 0)
    except Exception as error:
        if not hasattr(error, "format_message"):  # which Click's errors have, whether Typer imports or holds them
            raise
        usage_error: Any = error
        usage_error.show(shown := StringIO())
        complain(in_french(_with_french_headings(shown.getvalue().rstrip(), say)))
        return int(usage_error.exit_code)


def commands_of(root: Any) -> Iterator[Any]:
    yield root
    yield from root.commands.values()


def paragraphs_of(text: str | None) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")] if text else []


def _translate(command: Any, say: Messages) -> None:
    context = command.context_class(command, help_option_names=["--help"])
    for part in (command, *command.get_params(context)):
        part.help = "\n\n".join(_said(paragraph, say) for paragraph in paragraphs_of(getattr(part, "help", None)))
        if metavar := getattr(part, "metavar", None):
            part.metavar = _PLACEHOLDER.sub(lambda word: _said(word[0], say), metavar)
    command.short_help = command.help.partition(". ")[0].removesuffix(".") + "."  # French would mostly be cut short
    command.get_help = partial(_help_of, command.get_help, say)


def _help_of(in_english: Callable[[Any], str], say: Messages, context: Any) -> str:
    return _with_french_headings(in_english(context), say)


def _with_french_headings(text: str, say: Messages) -> str:
    return _TYPERS_OWN.sub(lambda heading: _said(heading[0], say), text)


def _said(english: str, say: Messages) -> str:
    return say(key) if (key := f"help.{english}") in say else english

"""What is wrong in a user's data and where, kept in parts so that it can be said in either language."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeAlias

from ..errors import FileError, InvalidValueError, UnreadBlockWarning
from .messages import Messages
from .rewording import in_french
from .toml_text import Steps, line_of

_MOST_LISTED = 40
_MOST_NESTED = 4


class MistakeError(InvalidValueError):
    """`reason` is the key of a message. `word` is the key or the value at fault, and `known` is what it could be."""

    def __init__(self, reason: str, word: object = None, known: Iterable[str] | None = None, **details: object) -> None:
        super().__init__(reason)
        self.reason, self.word, self.details = reason, word, details
        self.known = None if known is None else sorted(known)
        self.field: Steps = ()
        self.within: tuple[tuple[str, str], ...] = ()
        """The kind and name of each entry that it lies in, the outermost first. `field` starts from there."""

    def __str__(self) -> str:
        return self.describe("en")

    def describe(self, lang: str) -> str:
        say = Messages(lang)
        details = {key: _term(say, str(value)) if key == "what" else value for key, value in self.details.items()}
        details |= {"cause": worded(details["cause"], lang)} if "cause" in details else {}
        text = say(f"mistakes.{self.reason}", word=self.word, quoted=repr(self.word)[:200], **details)
        if self.known is not None:
            text = say("mistakes.with-hint", fault=text, hint=_hint(say, str(self.word), self.known))
        if self.field:
            steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.field)
            text = say("mistakes.at", fault=text, field=f"${steps}")
        for kind, name in reversed(self.within[:_MOST_NESTED]):
            text = say("mistakes.within", what=_term(say, kind), name=repr(name), fault=text)
        return text


class FileMistakeError(FileError):
    def __init__(self, name: str, mistake: MistakeError, line: int | None = None) -> None:
        super().__init__(name, mistake, line)
        self.name, self.mistake, self.line = name, mistake, line

    def __str__(self) -> str:
        return self.describe("en")

    def describe(self, lang: str) -> str:
        key = "mistakes.in-file" if self.line is None else "mistakes.on-line"
        return Messages(lang)(key, file=self.name, line=self.line, fault=self.mistake.describe(lang))


class WordedWarning(UnreadBlockWarning):
    """One that carries its sentence in each language."""

    def __init__(self, sentences: dict[str, str]) -> None:
        super().__init__(sentences)
        self.sentences = sentences

    def __str__(self) -> str:
        return self.describe("en")

    def describe(self, lang: str) -> str:
        return self.sentences[lang]


Worded: TypeAlias = MistakeError | FileMistakeError | WordedWarning


def worded(trouble: object, lang: str) -> str:
    """An error or a warning in this language, where it has a translation."""
    if isinstance(trouble, Worded):
        return trouble.describe(lang)
    return in_french(str(trouble)) if lang == "fr" else str(trouble)


def _term(say: Messages, what: str) -> str:
    key = f"mistakes.what.{what}"
    return say(key) if key in say else what


def _hint(say: Messages, word: str, known: list[str]) -> str:
    word, french = word[:200].casefold(), Messages("fr")
    # Files take the English names, so a French one is the likeliest slip of a French user.
    close = [name for name in known if word.replace("'", "’") in (name, french.name(name).casefold())]
    close = close or get_close_matches(word, known, cutoff=0.7)
    close = close or [name for name in known if len(word) > 3 and (name.startswith(word) or word.startswith(name))][:3]
    if close:
        return say("mistakes.did-you-mean", names=say("mistakes.or").join(map(repr, close)))
    listed = ", ".join(known[:_MOST_LISTED]) + ", ..." * (len(known) > _MOST_LISTED)
    return say("mistakes.known", names=listed or say("mistakes.none"))


def as_mistake(error: Exception) -> MistakeError:
    return error if isinstance(error, MistakeError) else MistakeError("other", cause=str(error))


@contextmanager
def within(kind: str, name: object) -> Iterator[None]:
    """Say which entry a bad value belongs to."""
    try:
        yield
    except InvalidValueError as error:
        mistake = as_mistake(error)
        mistake.within = ((kind, str(name)), *mistake.within)
        raise mistake from None


@contextmanager
def under(*steps: str | int) -> Iterator[None]:
    """Say which field a bad value lies under."""
    try:
        yield
    except InvalidValueError as error:
        mistake = as_mistake(error)
        mistake.field = (*steps, *mistake.field)
        raise mistake from None


@contextmanager
def blaming(name: str, toml: str | None = None) -> Iterator[None]:
    """Turn a bad value into an error that names its file and, given the file's text, its line."""
    try:
        yield
    except InvalidValueError as error:
        mistake = as_mistake(error)
        line = line_of(toml, next(iter(mistake.within), None), mistake.field, mistake.word) if toml else None
        raise FileMistakeError(name, mistake, line) from None

"""Commands that we suggest, quoted for the user's shell. Any word of one may come from a stranger's file."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    quote = _for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _for_windows(word: str) -> str:
    """No escape means the same to cmd.exe and to PowerShell, so what either would expand in quotes is left out."""
    return word if re.fullmatch(r"[\w.:\\/-]+", word) else '"' + re.sub('["“”„$`%]', "", word) + '"'

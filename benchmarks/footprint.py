"""Start-up time and peak memory, each in a fresh interpreter."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Line

_REPORT = """
import sys, time
seconds = time.process_time()
try:
    with open("/proc/self/status") as status:  # `ru_maxrss` may be that of the parent process
        megabytes = next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
except OSError:
    megabytes = float("nan")
print("\\n", seconds, megabytes)
"""
_STARTS = {
    "`import stonegaze`": "import stonegaze",
    "and a first view": "import stonegaze; stonegaze.Grid(['..']).view((0, 0), 8)",
    "and a first bake": "import stonegaze; stonegaze.Grid(['..']).all_views(12)",
    "and the temple's first action": "import stonegaze as s; next(s.play_out(s.stage('temple', seed=1), ai='simple'))",
}
_PEAKS = {
    "`import stonegaze`": "import stonegaze",
    "the temple, played out": "import stonegaze as s; list(s.play_out(s.stage('temple', seed=1), ai='simple'))",
    "2,000 creatures on 512 x 512, spawned and played for a round": "import crowds; crowds.one_round()",
}


@cache
def _bytecode_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory()


def _measured(code: str) -> tuple[float, float]:
    """CPU seconds from the start of the interpreter, and peak resident megabytes. Bytecode is kept, as pip does."""
    command = [sys.executable, "-c", code + _REPORT]
    settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _bytecode_folder().name}
    output = subprocess.check_output(command, cwd=Path(__file__).parent, env=settings, text=True)
    seconds, megabytes = map(float, output.split()[-2:])
    return seconds, megabytes


def start_up() -> Iterator[Line]:
    for case, code in _STARTS.items():
        runs = [(_measured("import tcod, d20")[0], _measured(code)[0]) for _ in range(5)]
        yield Line(
            case, *(min(seconds) * 1e6 for seconds in zip(*runs, strict=True)), counts=code == "import stonegaze"
        )


def peaks() -> Iterator[tuple[str, float]]:
    _measured("import stonegaze")
    for case, code in _PEAKS.items():
        yield case, _measured(code)[1]

"""Start-up time and peak memory, each in a fresh interpreter."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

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


def _measured(code: str) -> tuple[float, float]:
    """CPU seconds from the start of the interpreter, and peak resident megabytes."""
    command = [sys.executable, "-c", code + _REPORT]
    output = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True, check=True).stdout
    seconds, megabytes = map(float, output.split()[-2:])
    return seconds, megabytes


def start_up() -> Iterator[Line]:
    for case, code in _STARTS.items():
        runs = [(_measured("import tcod, d20")[0], _measured(code)[0]) for _ in range(5)]
        yield Line(
            case, *(min(seconds) * 1e6 for seconds in zip(*runs, strict=True)), counts=code == "import stonegaze"
        )


def peaks() -> Iterator[tuple[str, float]]:
    for case, code in _PEAKS.items():
        yield case, _measured(code)[1]

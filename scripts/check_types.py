"""Run mypy on the source and the examples. It must see the checkout as `stonegaze`, whatever its name."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "stonegaze").symlink_to(ROOT, target_is_directory=True)
        # Outside the package, the examples see it as a host does.
        (Path(folder) / "examples").symlink_to(ROOT / "examples", target_is_directory=True)
        examples = [*ROOT.glob("examples/*.py"), *ROOT.glob("examples/roguelike/*.py")]
        checked = sys.argv[1:] or ["stonegaze", *(str(path.relative_to(ROOT)) for path in examples)]
        options = ["--config-file", str(ROOT / "pyproject.toml"), "--cache-dir", str(ROOT / ".mypy_cache")]
        return subprocess.run([sys.executable, "-m", "mypy", *options, *checked], cwd=folder).returncode


if __name__ == "__main__":
    sys.exit(main())

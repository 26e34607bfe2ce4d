"""Run mypy on the source. It must see the checkout under the name `stonegaze`, whatever the folder is called."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "stonegaze").symlink_to(ROOT, target_is_directory=True)
        options = ["--config-file", str(ROOT / "pyproject.toml"), "--cache-dir", str(ROOT / ".mypy_cache")]
        return subprocess.run([sys.executable, "-m", "mypy", *options, *sys.argv[1:]], cwd=folder).returncode


if __name__ == "__main__":
    sys.exit(main())

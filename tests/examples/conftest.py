import sys
from pathlib import Path

# The example game imports its own modules by their bare names, as it does when it is run.
sys.path[:0] = [str(Path(__file__).parents[2] / "examples" / "roguelike"), str(Path(__file__).parent)]

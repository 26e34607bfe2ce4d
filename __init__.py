from .engine.geometry import Grid
from .errors import StonegazeError

"""The full AI. It weighs each thing that it could do from each place that it could reach, and takes the best pair.

It remembers nothing: every action is chosen afresh from its side's belief.
"""

from .eyes import answer
from .turn import think

__all__ = ["answer", "think"]

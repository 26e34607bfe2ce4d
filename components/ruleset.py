"""The switches: places where the rules can be read more than one way."""

from typing import Literal, Self

from .base import Record


class Ruleset(Record, frozen=True, kw_only=True):
    """The defaults follow the source rules. Each switch's ruling is in the rule book."""

    areas_round_corners: Literal["auras", "none", "auras-and-emanations"] = "auras"
    range_penalty: Literal["capped", "six-increments", "uncapped"] = "capped"
    reach_weapon_dead_zone: bool = False
    gaze_kin_immunity: bool = True
    gaze_avoid_roll: Literal["per-exposure", "per-round"] = "per-exposure"
    gaze_total_concealment: Literal["blocks", "fifty-percent"] = "blocks"
    immunity_implies_vulnerability: bool = False
    negative_level_hp: Literal[5, 0] = 5
    con_loss_floor: Literal["maximum", "current"] = "maximum"
    tremorsense_needs_motion: bool = True
    psionics_is_magic: bool = True
    helpless_stacks_with_prone: bool = False
    dying_check: Literal["round-end", "own-turn"] = "round-end"

    @classmethod
    def srd(cls) -> Self:
        """Each switch at the value nearest the English SRD. The rule book lists what no switch can change."""
        return cls(
            areas_round_corners="none",
            range_penalty="uncapped",
            reach_weapon_dead_zone=True,
            immunity_implies_vulnerability=True,
            dying_check="own-turn",
        )

"""The content on the page about magic does what the page says."""

import re
from pathlib import Path

from arena import dummy, of, rolled
from duels import act, conditions, duel, wounds

from stonegaze import Cast, Move, read_creatures
from stonegaze.events import SaveRolled

PAGE = Path(__file__).parents[2] / "docs" / "magic.md"


def test_the_hedge_witch_casts_her_three_spells(tmp_path):
    (text,) = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "witch.toml").write_text(text, encoding="utf-8")
    fight, witch, foe = duel(*read_creatures(tmp_path / "witch.toml"), dummy(), at=(6, 0))
    assert not of(rolled(fight, Cast(witch, "sure fire", at=(8, 1)), *[2] * 5), SaveRolled)
    act(fight, Move(foe, to=(7, 0)))
    act(fight, Cast(witch, "bramble", at=(10, 1)))
    act(fight, Move(foe, to=(8, 0)), 1, 3)
    assert wounds(fight, foe) == (10 + 3, 0)
    act(fight, Move(foe, to=(7, 0)))
    act(fight, Cast(witch, "hex bolt", foe, variant="sicken"), 19)
    assert "sickened" in conditions(fight, foe)

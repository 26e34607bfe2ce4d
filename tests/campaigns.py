"""Parties at any point of the road, for tests."""

from functools import cache

from stonegaze.api.campaign import Campaign


def named(fight, name):
    return next(creature for creature in fight.creatures if fight.sheet(creature)["name"] == name)


def rout(fight):
    for creature in fight.creatures:
        if fight.side(creature) == "monsters" and not fight.over:
            fight.damage(creature, 500, "fire")


def won(campaign, befall=lambda fight: None):
    """After its next fight, in which nothing else happens to the heroes."""
    campaign, fight = campaign.marching()
    with fight:
        befall(fight)
        rout(fight)
        return campaign.after_victory(fight)


@cache
def at(chapter):
    return won(at(chapter - 1)) if chapter else Campaign.new(seed=1)

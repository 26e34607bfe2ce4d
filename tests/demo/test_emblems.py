"""Every creature has a face."""

from typing import get_args

from stonegaze import read_scenario
from stonegaze.components.words import CreatureType
from stonegaze.demo.widgets import emblem_name
from stonegaze.formats.bundle import asset_names
from stonegaze.formats.codec import codec_for
from stonegaze.formats.content import Library


def test_every_bundled_creature_has_an_emblem_that_no_other_species_has():
    library = Library(codec_for(()))
    creatures = [library.creature(name) for name in library.names("creature")]
    creatures += [entrant.creature for name in asset_names("scenarios") for entrant in read_scenario(name).entrants]
    species = {}
    for creature in creatures:
        name = creature.name.lower().rstrip("0123456789 ")
        species.setdefault(emblem_name(creature.art or creature.species or name, name), set()).add(
            creature.species or name
        )
    assert "unknown" not in species
    assert {emblem: names for emblem, names in species.items() if len(names) > 1} == {}


def test_every_type_has_an_emblem_for_imported_creatures():
    assert "unknown" not in [emblem_name("Thing 2", None, creature_type=kind) for kind in get_args(CreatureType)]


def test_a_numbered_name_finds_its_emblem_before_that_of_its_type():
    assert emblem_name("", "Phase spider 12", creature_type="magical beast") == "phase-spider"

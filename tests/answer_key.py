"""Compares a sheet with its entry in the answer key of the corpus."""

NOT_FIGURES = ("name", "family", "file", "in_text", "raw", "text_quirk", "corrected")
FRENCH_TWINS = {"troll": "Troll", "necrophage": "Wight", "vampirien": "Vampire Spawn", "golem-de-fer": "Iron Golem"}


def differences(sheet, entry):
    fields = {key: value for key, value in entry.items() if key not in NOT_FIGURES}
    # The key has only `true` for a sense whose range is given in prose.
    sheet["senses"] = {
        name: True if entry["senses"].get(name) is True else feet for name, feet in sheet["senses"].items()
    }
    if entry["in_text"]["kind"] == "dragon-age-tables":
        del fields["initiative"]  # the key gives most dragons a feat that their tables do not
    return [key for key, value in fields.items() if sheet[key] != value]

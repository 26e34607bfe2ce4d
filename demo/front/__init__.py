"""The pages around the fight: the title, encounters, skirmishes, settings and help, with saves and error reports."""

"""A fight of the player's own making: any map, any creatures, and each side played by a person or an AI."""

"""The game's own bot: a search over what the player knows, guided by a learned evaluation."""

"""The terminal game. It is an ordinary client of the service, and names no game."""

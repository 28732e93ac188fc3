"""Draws each game's view as a scene. The table of games says which function draws which."""

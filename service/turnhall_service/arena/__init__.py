"""Plays bots against each other without a server, and says how they did."""

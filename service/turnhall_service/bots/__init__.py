"""Opponents for every game."""

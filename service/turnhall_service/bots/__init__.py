"""Opponents for every game, and the processes in which they think."""

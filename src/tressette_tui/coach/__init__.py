"""Advice and grades, from what one player can see. Importing this package loads nothing else."""

# Goes up when the same card can get another cost or reason: with new weights, or new limits.
VERSION = 3

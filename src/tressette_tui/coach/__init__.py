"""Advice and grades, from what one player can see. Importing this package loads nothing else."""

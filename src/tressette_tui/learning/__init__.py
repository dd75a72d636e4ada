"""A player's level, lessons, practice and deal of the day. Importing this loads nothing else."""

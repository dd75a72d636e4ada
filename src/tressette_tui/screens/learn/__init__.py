"""Learn: the level, the lessons, practice and the deal of the day."""

"""The card table, and the screens that are played on it."""

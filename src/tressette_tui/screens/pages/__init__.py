"""Screens that are read from top to bottom."""

"""Processes that think: for players, so that keys and taps need not wait, and for the arena."""

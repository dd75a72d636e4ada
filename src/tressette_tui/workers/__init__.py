"""Processes that think, so that the process that answers keys and taps does not have to."""

"""Makes the master's weights by self-play: `python -m tressette_tui.training`."""

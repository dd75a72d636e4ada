"""Drawing on a grid of cells: colours, text in either direction, cards and plots."""

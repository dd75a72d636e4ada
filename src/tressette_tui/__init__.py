"""Two-player Tressette for the terminal."""

__version__ = "2.0.0"

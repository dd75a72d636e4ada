"""Records: deals as text that people share."""

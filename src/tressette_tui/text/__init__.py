"""Card names, sentences and their translations."""

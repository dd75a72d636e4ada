"""Bot against bot, and the protocol that outside bots speak."""

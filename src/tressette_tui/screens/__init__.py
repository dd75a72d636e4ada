"""The screens. They draw state and send intents, and hold no rule of the game."""

"""The game's material, and scoring without a stored game."""

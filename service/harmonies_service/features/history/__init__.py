"""Finished games, archived for their players, and statistics."""

"""Rating finished games, and keeping players in the order of their ratings."""

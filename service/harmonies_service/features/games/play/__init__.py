"""Starting a game, changing it, and reading its past."""

"""The routes of games."""

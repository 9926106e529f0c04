"""Pickled games name this module."""

from harmonies_engine.position import MAX_PLAYERS, Game

__all__ = ["MAX_PLAYERS", "Game"]

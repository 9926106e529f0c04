"""Bots against each other, on paired deals."""

from harmonies_bot.arena.command import arena

__all__ = ["arena"]

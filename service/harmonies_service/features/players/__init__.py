"""Lasting players: their accounts, devices, codes and blocks."""

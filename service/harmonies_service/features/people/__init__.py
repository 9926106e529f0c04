"""Whom a player knows, and what the server knows of them."""

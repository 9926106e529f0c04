"""Putting an export into a Redis, which may hold earlier or later states of the same data."""

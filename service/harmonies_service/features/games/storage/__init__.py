"""Games in Redis."""

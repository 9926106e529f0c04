"""Everything that is kept in Redis: keys, scripts and formats."""

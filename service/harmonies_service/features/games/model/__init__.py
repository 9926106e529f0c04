"""A game as data: its state, its log and its timers."""

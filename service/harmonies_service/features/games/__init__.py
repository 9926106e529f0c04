"""Creating, playing and following a game. It knows nothing of the other features."""

"""What the bot has to say about a game: hints and reviews."""

"""Learning the weights from self-play: `python -m harmonies_bot.training`."""

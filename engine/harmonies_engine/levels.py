"""The names of the built-in bot's levels, which records, the server and the bot share."""

from typing import Literal

BotLevel = Literal["easy", "medium", "hard", "expert"]

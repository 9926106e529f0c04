"""Importing this loads the bot. The fork server does, so that its children need not."""

from harmonies_bot.turns import warm_up

warm_up()

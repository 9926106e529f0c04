"""Telling players what happens in their games: the feed, and webhooks."""

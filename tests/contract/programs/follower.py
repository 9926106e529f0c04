"""Follows a game from its start, and prints the events that it holds at each `game` message."""

import json
import sys

import harmonies_client as h

url, game_id, api_key = sys.argv[1:4]
times: list[str] = []
with h.Harmonies(url, api_key=api_key) as client:
    client.create_player("Ada")
    for message in client.table(game_id).stream(after=0, on_reset=times.clear):
        if isinstance(message, h.Game):
            print(json.dumps([*times, message.updated_at]), flush=True)
        else:
            times.append(message.at)

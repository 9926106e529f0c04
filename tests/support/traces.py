"""What is left of a player, in Redis and in a backup."""

import base64
import json
import zlib
from contextlib import suppress

from tests.contract.stored_samples import dump
from tests.faults.commands import harmonies


def decoded(blob):
    """The bytes, and what they hold if they are a record of ours or of RQ's that is compressed."""
    for start in (0, 6, 16):
        with suppress(zlib.error):
            return blob + zlib.decompress(blob[start:])
    return blob


def traces(redis, player_id, name):
    """The keys of Redis, and the lines of a fresh export, that hold the name or the id."""
    places = {entry["key"]: entry["values"] for entry in dump(redis.client)}
    exported = harmonies("export", "-", redis_url=redis.url)
    assert exported.returncode == 0, exported.stderr
    for line in map(json.loads, exported.stdout.splitlines()[1:-1]):
        places[f"export: {line['id']}"] = line.get("values") or [line["state"], *line["log"]]
    wanted = [name.encode(), player_id.encode(), bytes.fromhex(player_id)]
    return {
        place
        for place, values in places.items()
        for blob in [place.encode(), *(decoded(base64.b64decode(value)) for value in values)]
        if any(each in blob for each in wanted)
    }

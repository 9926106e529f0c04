"""Games with a long log, and games whose Redis loses writes."""

from harmonies_service.features.games.storage import store
from tests.support.api import PLAYER, ok


def take(space):
    return {"type": "take_tokens", "space": space}


def lengthen(table, events):
    """Play a game until its log has this many events, most of them undone moves."""
    game = table.view()
    while game["version"] < events:
        seat = game["turn"]["seat"]
        moves = [take(0)]
        for _ in range(3):
            seen = ok(table.post("/moves/preview", {"moves": moves}, seat, legal_moves=True))
            moves.append(_highest_placing(seen, seat))
        for _ in range(25):
            ok(table.move(seat, *moves))
            ok(table.post("/undo", {"count": 4}, seat))
        game = ok(table.move(seat, *moves, {"type": "end_turn"}))
    return game


def _highest_placing(game, seat):
    """Stacking leaves cells empty, so that the game lasts."""
    placings = [move for move in game["legal_moves"] if move["type"] == "place_token"]
    return max(placings, key=lambda move: move["cell"] in game["seats"][seat]["board"])


class Fork:
    """A game in which seat 0 took space 0, as version 3. `lose` puts another history there.

    In `start` nobody has moved, in `level` seat 0 took space 1, and in `ahead` it placed one too.
    `other` is as long as `ahead`.
    """

    def __init__(self, api, redis):
        self.table, self._redis = api.create(PLAYER, PLAYER, seed=1), redis.client
        self.start = self._saved()
        game = ok(self.table.post("/moves", {"moves": [take(1)]}, 0, legal_moves=True))
        self.level = self._saved()
        ok(self.table.move(0, next(m for m in game["legal_moves"] if m["type"] == "place_token")))
        self.ahead = self._saved()
        self.lose("start")
        ok(self.table.move(0, take(2), {"type": "take_card", "card": game["row"][0]}))
        self.other = self._saved()
        self.lose("start")
        self.answer = self.table.move(0, take(0))

    def lose(self, history):
        with self._redis.pipeline() as at_once:
            for key, value in getattr(self, history).items():
                at_once.restore(key, 0, value, replace=True)
            at_once.publish(store.game_channel(self.table.id), "").execute()

    def _saved(self):
        keys = (store.STATE(self.table.id), store.LOG(self.table.id))
        return {key: self._redis.dump(key) for key in keys}

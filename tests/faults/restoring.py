"""A live export is restored into a fresh Redis, where each finished game must count once."""

from collections import Counter, defaultdict

from harmonies_service.accounts.model import ACCOUNT_FORMAT
from harmonies_service.features.games.model.game import GAME_FORMAT
from harmonies_service.features.history import store as history
from harmonies_service.features.notifications import store as feeds
from tests.faults.commands import harmonies
from tests.faults.outages import paused
from tests.support import processes
from tests.support.processes import eventually, family


def rehearse(rig):
    """The fault. Returns its violations."""

    def export():
        # It can meet the tail of an earlier fault, and must then say so.
        done = harmonies("export", "-", redis_url=rig.store.url)
        assert done.returncode == 0 or "Redis" in done.stderr.splitlines()[-1], done.stderr
        return done.returncode == 0 and done.stdout

    rig.await_ready()
    with processes.redis_server() as fresh:
        return [f"restored: {each}" for each in restore(eventually(export, 120), fresh)]


def restore(exported, redis):
    """Import it, let a worker deliver all that waits, and return what is counted wrongly."""
    done = harmonies("import", "-", stdin=exported, redis_url=redis.url)
    assert done.returncode == 0, done.stderr
    client = redis.client

    def look():
        # Clocks and bots go on ending games, so the worker is stopped while Redis is read.
        if client.keys("*:outbox:*"):
            return None
        with paused(*family(worker.pid)):
            client.ping()  # A commit that is on its way lands.
            accounts = _records(client, "account", ACCOUNT_FORMAT).values()
            busy = client.keys("*:outbox:*") or any(account.deleted for account in accounts)
            return None if busy else [list(miscounted(client))]

    with processes.worker(redis_url=redis.url) as worker:
        return eventually(look, 120)[0]


def miscounted(client):
    archive = _records(client, "archive", history.ARCHIVE_FORMAT)
    for game_id, game in _records(client, "game", GAME_FORMAT).items():
        if game.is_for_archive != (game_id in archive) and game.has_players:
            yield f"{game_id} is {game.status}, and archived {int(game_id in archive)} times"
        moved = all(seat.conduct.moved for seat in game.seats if seat.kind == "player")
        kept = archive.get(game_id)
        if kept and game.options.rated and moved and kept.rating_changes is None:
            yield f"{game_id} is not rated"
    played, counted = defaultdict(list), Counter()
    for game_id, game in archive.items():
        for seat in game.seats:
            played[seat.player].append(game_id)
            counted[seat.player] += not (seat.uncounted or game.annulled)
    for name, account in _records(client, "account", ACCOUNT_FORMAT).items():
        games = sorted(played[account.key])
        rated = [g for g in games if archive[g].rating_changes and not archive[g].annulled]
        listed = [history.game_id_at(m[1:]) for m in client.zrange(history.HISTORY(name), 0, -1)]
        feed = [feeds.EVENT_FORMAT.unpack(e[b"e"]) for _, e in client.xrange(feeds.FEED(name))]
        told = Counter(event.game_id for event in feed if event.type == "game_finished")
        # A full feed has dropped its oldest events.
        untold = [] if len(feed) >= feeds.KEPT_EVENTS else [g for g in games if not told[g]]
        for what, found, due in (
            ("history", sorted(listed), games),
            ("statistics", client.zscore(history.STATS(name), "games") or 0, counted[account.key]),
            ("rating", account.rating.games, len(rated)),
            ("feed", untold + [game_id for game_id, times in told.items() if times > 1], []),
        ):
            if found != due:
                yield f"player {name}: {what} has {found}, not {due}"


def _records(client, kind, stored_as):
    found = {
        key.decode().rpartition(":")[2]: client.get(key) for key in client.keys(f"*}}:{kind}:*")
    }
    return {name: stored_as.unpack(record) for name, record in found.items() if record}

"""Time in which no API process could take a move is given back to the seat to move."""

import asyncio

import pytest
from msgspec.structs import replace

from harmonies_engine import TakeTokens
from harmonies_service.accounts.principal import Principal, digest_of, identify
from harmonies_service.features.games import outages, playing
from harmonies_service.features.games.access import Outcome
from harmonies_service.features.games.creating import create_game
from harmonies_service.features.games.model.game import GAME_FORMAT, StoredOutcome
from harmonies_service.features.games.model.timers import timer, warning
from harmonies_service.features.games.play import replaying
from harmonies_service.features.games.play.jobs import time_out_or_score
from harmonies_service.features.games.storage import downtime, store
from harmonies_service.features.games.storage.backup import GAME_BACKUP
from harmonies_service.features.games.wire.requests import (
    MovesRequest,
    NewGame,
    PlayerSeat,
    UndoRequest,
)
from harmonies_service.features.players.creating import create_player
from harmonies_service.features.players.schemas import NewPlayer
from harmonies_service.importing.contents import Unit
from harmonies_service.importing.games import restore
from harmonies_service.jobs import due, kinds
from harmonies_service.jobs.running import attempt
from harmonies_service.refusal import Refusal
from tests.support import signs_of_life


class Scene:
    """A game on a clock of 60 s, at a server whose time stands still unless it is moved."""

    def __init__(self, context, run):
        self.context, self.run, self.time = replace(context, clock=self), run, context.clock.now()
        run(downtime.sign(self.context))
        self.made = self.create()
        self.id, self.start = self.made.game.id, self.time

    def now(self):
        return self.time

    def create(self, seconds=60, token=None) -> Outcome:
        setup = NewGame((PlayerSeat(),) * 2, turn_seconds=seconds, on_timeout="resign")
        return self.run(create_game(self.context, self.run(identify(self.context, token)), setup))

    def up(self, seconds):
        self.time += round(seconds * 1000)
        signs_of_life.until_now(self.context, self.run)

    def silent(self, seconds):
        self.time += round(seconds * 1000)

    def down(self, seconds):
        self.silent(seconds)
        self.run(downtime.sign(self.context))

    @property
    def game(self):
        return self.run(store.read(self.context.db, self.id))

    @property
    def left(self):
        return (self.game.deadline - self.time) / 1000

    @property
    def log(self):
        _, events = self.run(store.read_with_events(self.context.db, self.id, 2, 100))
        return [event.type for event in events]

    def worker_comes_by(self):
        return self.run(time_out_or_score(self.context, timer(self.game)[0]))

    def act(self, use_case, wish):
        token = self.made.tokens[0]
        return use_case(self.context, Principal("", token, digest_of(token)), self.id, wish)

    def move(self, **more):
        return self.run(self.act(playing.make_moves, MovesRequest((TakeTokens(0),), **more))).game

    def extend_all(self, client):
        for shard in "0123456789abcdef":
            self.run(outages.extend_clocks(self.context, outages.ExtendClocks(shard, self.time)))
            while pages := client.zrange(due.SCHEDULED.in_shard(shard, "expiry"), 0, -1):
                entry = due.Entry(shard, kinds.EXPIRY, pages[0])
                self.run(attempt(self.context, entry, kinds.decode(self.context, entry.job_text)))

    def uncounted(self, client):
        """As a release leaves it that gives no signs of life."""
        client.set(store.STATE(self.id), GAME_FORMAT.pack(replace(self.game, counted_to=0)))
        client.delete(downtime.DOWNTIME.in_shard("0"))


@pytest.fixture
def scene(working):
    return Scene(*working)


def test_a_worker_forfeits_nobody_while_the_api_is_down(scene):
    scene.up(20)
    for _ in range(3):
        scene.silent(3600)
        assert scene.worker_comes_by() == scene.time + 40_000 and scene.log == []
    scene.down(0)
    scene.worker_comes_by()
    assert (scene.left, scene.log) == (40, ["clock_extended"])
    scene.up(40)
    scene.worker_comes_by()
    assert scene.log == ["clock_extended", "timed_out", "resigned"]


def test_nor_when_it_went_down_just_before_the_deadline(scene):
    scene.up(59.9)
    scene.silent(0.1)
    assert scene.worker_comes_by() and scene.log == []


@pytest.mark.parametrize("back", [Scene.down, Scene.silent], ids=["signed", "not yet signed"])
def test_the_first_move_back_needs_no_worker(scene, back):
    scene.up(20)
    back(scene, 180)
    wish = MovesRequest((TakeTokens(0),), expected_version=2)
    assert scene.run(scene.act(playing.preview, wish)).game.version == 2
    scene.move(expected_version=2)
    assert (scene.left, scene.log) == (40, ["clock_extended", "moved"])
    scene.down(0)
    scene.up(40)
    with pytest.raises(Refusal, match="deadline"):
        scene.run(scene.act(playing.undo, UndoRequest()))


def test_a_clock_that_ran_out_before_the_outage_gets_nothing(scene):
    scene.up(60)
    scene.down(180)
    with pytest.raises(Refusal, match="deadline"):
        scene.move()
    scene.worker_comes_by()
    assert scene.log == ["timed_out", "resigned"]


def test_each_of_many_outages_counts_once(scene, redis):
    for number in range(50):
        scene.up(1)
        scene.down(1.5)
        if number % 7 == 0:
            scene.extend_all(redis.client)
        scene.worker_comes_by()
    scene.extend_all(redis.client)
    scene.extend_all(redis.client)
    assert scene.left == 10
    assert scene.run(downtime.between(scene.context, scene.start, scene.time)) == 75_000
    assert (
        scene.run(downtime.between(scene.context, scene.start + 2000, scene.start + 4000)) == 1000
    )


def test_signs_that_keep_coming_give_nothing_back(scene):
    for _ in range(100):
        scene.down(0.6)
    scene.worker_comes_by()
    assert scene.log == ["timed_out", "resigned"]


def test_a_turn_that_began_in_an_outage_gets_only_its_own_part(scene):
    scene.silent(100)
    scene.id = scene.create().game.id
    scene.down(80)
    scene.worker_comes_by()
    assert scene.left == 60


def test_a_crowd_that_comes_back_at_once_extends_a_clock_once(scene):
    scene.silent(180)
    job, wish = timer(scene.game)[0], MovesRequest((TakeTokens(0),))

    async def crowd():
        await asyncio.gather(*(downtime.sign(scene.context) for _ in range(100)))
        work = [time_out_or_score(scene.context, job) for _ in range(100)]
        work += [scene.act(playing.make_moves, wish) for _ in range(100)]
        await asyncio.gather(*work, return_exceptions=True)

    scene.run(crowd())
    assert (scene.left, scene.log) == (60, ["clock_extended", "moved"])


def test_all_running_clocks_are_extended_before_their_deadlines(scene, redis):
    redis.client.config_set("zset-max-listpack-entries", 0)  # So that timers come in pages.
    ids = [scene.create(600).game.id for _ in range(400)]
    scene.down(30)
    scene.extend_all(redis.client)
    games = scene.run(store.read_many(scene.context.db, ids))
    assert {(game.version, game.deadline - scene.time) for game in games} == {(3, 600_000)}


def test_a_warning_moves_with_the_deadline_and_is_not_given_twice(scene, redis):
    def warnings():
        jobs = redis.client.zrange(
            due.SCHEDULED.in_shard(scene.id[0], "urgent"), 0, -1, False, True
        )
        return [at for job, at in jobs if b"warn_of_deadline" in job]

    ada = scene.run(create_player(scene.context, Principal(), NewPlayer("Ada")))
    scene.id = scene.create(4000, ada.token).game.id
    scene.down(100)
    scene.extend_all(redis.client)
    assert warnings() == [warning(scene.game)[1]] == [scene.time + 3_000_000]
    scene.up(3500)
    scene.down(100)
    scene.extend_all(redis.client)
    assert (scene.left, warnings()) == (500, [])


def test_the_past_reads_the_same_around_an_extension(scene, redis):
    scene.up(10)
    scene.down(30)
    scene.extend_all(redis.client)
    moved = scene.move(expected_version=2)
    scene.down(180)
    undone = scene.run(scene.act(playing.undo, UndoRequest())).game
    again = scene.move()
    for game in (moved, undone):
        then = scene.run(replaying.as_of(scene.context, StoredOutcome(scene.id, game.version)))
        assert (then.deadline, then.position) == (game.deadline, game.position)
    assert scene.run(replaying.whole_game(scene.context, again)).replay.game == again.state


def test_a_restored_turn_begins_anew_even_on_a_server_that_was_never_down(scene, redis):
    line = scene.run(GAME_BACKUP.take(scene.context.db, store.STATE(scene.id)))
    redis.client.delete(store.STATE(scene.id), store.LOG(scene.id))
    scene.up(3600)
    scene.down(100)  # It lies within the game's absence, and must not count twice.
    unit = Unit(scene.id, [line])
    assert scene.run(restore(scene.context, unit, replace_damaged=False)) == "written"
    scene.worker_comes_by()
    assert (scene.left, scene.log) == (60, ["clock_extended"])


def test_a_turn_of_an_earlier_release_begins_anew_at_the_first_start(scene, redis):
    scene.uncounted(redis.client)
    scene.silent(3600)
    assert scene.worker_comes_by() and scene.log == []
    scene.down(200)
    scene.worker_comes_by()
    assert (scene.left, scene.log) == (60, ["clock_extended"])


def test_but_it_does_not_wait_for_ever_for_a_sign(scene, redis):
    scene.uncounted(redis.client)
    scene.silent(60)
    while again := scene.worker_comes_by():
        scene.time = again
    assert scene.time == scene.start + 360_000 and scene.log == ["timed_out", "resigned"]

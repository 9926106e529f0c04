"""The recipes of docs/contributing.md, followed in a copy of the service."""

import re
import shutil
import textwrap
from pathlib import Path

import pytest

from tests.support import processes
from tests.support.api import OPEN, PLAYER, Api, ok, problem

ROOT = Path(__file__).parents[2]
ROUTE, JOB, FIELD = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/contributing.md").read_text(), re.DOTALL
)
# What the recipes leave to the reader's editor.
IMPORTS = """
import logging
from litestar import Controller, get, post
from msgspec import Struct
from harmonies_service.features.games import store
from harmonies_service.features.games.access import open_game
from harmonies_service.features.games.routes.parameters import GAME_PATH, GameId
from harmonies_service.http.call import TOKEN_OPTIONAL, ThisCall
from harmonies_service.http.openapi.names import example
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import BACKGROUND, Job, JobContext, handler
from harmonies_service.settings import Settings
from harmonies_service.storage import keys
from harmonies_service.storage.batch import Batch
log = logging.getLogger(__name__)
"""
USE_CASE = '''
from harmonies_service.features.ages.jobs import Remind

class RemindController(Controller):
    @post("/v1/games/{{id:str}}/remind", status_code=204, tags=["following"], security=[{{}}])
    async def remind(self, call: ThisCall, game_id: GameId) -> None:
        """Ask for a reminder."""
        game = (await open_game(call.context, call.caller, game_id)).game
        batch, now = Batch(keys.shard_of(game.id)), call.context.clock.now()
        {}
        await batch.commit(call.context.db)
'''


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(ROOT / "service/harmonies_service", tmp_path / "harmonies_service")


def test_a_route_and_a_job_need_nothing_outside_their_feature(copy, redis, monkeypatch):
    job, scheduling = JOB.split("# In a use case:\n")
    (feature := copy / "features/ages").mkdir()
    (feature / "__init__.py").touch()
    (feature / "jobs.py").write_text(IMPORTS + job)
    (feature / "routes.py").write_text(IMPORTS + ROUTE + USE_CASE.format(scheduling.strip()))
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))

    with processes.server(redis_url=redis.url) as server:
        api = Api(server.url)
        table = api.create(PLAYER, OPEN)
        assert ok(table.get("/age", 0))["seconds"] >= 0
        documented = ok(api.get("/openapi.json"))["paths"]["/v1/games/{id}/age"]["get"]
        assert documented["operationId"] == "get_age"
        assert table.post("/remind", seat=0).status_code == 204
        server.await_output("a game still waits", 60)


def test_a_new_stored_field_opens_old_games_and_stops_old_replicas(copy, redis, monkeypatch):
    head, _, field, *_, new_format = FIELD.strip().splitlines()
    records = copy / "features/games/model/game.py"
    source = re.sub(r"(?m)^GAME_FORMAT = .*", new_format, records.read_text())
    source = source.replace("import Format, Stored", "import Format, Stored, unchanged")
    assert head in source
    records.write_text(source.replace(head, f"{head}\n    {textwrap.dedent(field)}"))

    with processes.server(redis_url=redis.url, workers=0) as old:
        table = Api(old.url).create(PLAYER, PLAYER)
        monkeypatch.setenv("PYTHONPATH", str(copy.parent))
        with processes.server(redis_url=redis.url, workers=0) as new:
            upgraded = table.via(Api(new.url))
            assert upgraded.view(0) == table.view(0)
            upgraded.play_turn(0)
            problem(table.get(seat=0), 500, "unreadable_data")
            assert upgraded.view(0)["version"] > 1

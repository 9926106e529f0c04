"""Routes are Litestar's own, and the document takes new ones as they are."""

import json
import sys
from statistics import median
from typing import Annotated

import pytest
from litestar import Controller, post
from litestar.exceptions import PermissionDeniedException
from litestar.params import JSONBody, PathParameter
from litestar.testing import TestClient
from msgspec import Struct
from openapi_spec_validator import OpenAPIV31SpecValidator

from harmonies_service import app
from harmonies_service.feature import Feature
from harmonies_service.http.openapi.document import describe
from harmonies_service.installed import FEATURES
from harmonies_service.settings import Settings
from tests.support.api import PLAYER, new_key, problem
from tests.support.every_route import ANY_PATH, OPERATIONS


def test_a_guard_on_the_app_runs_before_every_route(redis):
    def deny_all(connection, handler):
        raise PermissionDeniedException

    paths = [(op.method, op.url(**ANY_PATH)) for op in OPERATIONS]
    paths += [("GET", page) for page in ("/", "/docs", "/openapi.json", "/web/table.js")]
    with TestClient(app.create_app(Settings(redis_url=redis.url), [deny_all])) as client:
        for method, path in paths:
            problem(client.request(method, path), 403, "forbidden")


def test_a_guard_sees_the_principal_and_cannot_change_it(redis):
    def no_programs(connection, handler):
        with pytest.raises(AttributeError):
            connection.user.member = None
        if connection.user.member and connection.user.member.id == unwanted:
            raise PermissionDeniedException

    with TestClient(app.create_app(Settings(redis_url=redis.url), [no_programs])) as client:
        ada, bo = (client.post("/v1/players", json={"name": name}).json() for name in "AB")
        unwanted, headers = None, {"Authorization": f"Bearer {bo['token']}"}
        game = client.post("/v1/games", json={"seats": [PLAYER]}, headers=headers).json()["game"]
        unwanted, move = bo["id"], {"moves": [{"type": "take_tokens", "space": 0}]}
        problem(client.get("/v1/me", headers=headers), 403, "forbidden")
        moved = client.post(f"/v1/games/{game['id']}/moves", json=move, headers=headers)
        problem(moved, 403, "forbidden")
        assert client.get("/v1/me", headers={"Authorization": f"Bearer {ada['token']}"}).is_success


def test_a_move_passes_through_at_most_twenty_files(redis):
    files = set()

    def note(frame, event, _):
        if "harmonies_service" in frame.f_code.co_filename:
            files.add(frame.f_code.co_filename.partition("harmonies_service/")[2])

    with TestClient(app.create_app(Settings(redis_url=redis.url))) as client:
        client.blocking_portal.call(sys.setprofile, note)  # in the app's thread
        token = client.post("/v1/players", json={"name": "Ada"}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        path = client.post("/v1/games", json={"seats": [PLAYER]}).headers["location"]
        counts, move = [], {"moves": [{"type": "take_tokens", "space": 0}]}
        for _ in range(5):
            files.clear()
            keyed = {"Idempotency-Key": new_key()}
            assert client.post(f"{path}/moves", json=move, headers=keyed).is_success
            counts.append(len(files | {"http/protocol.py"}))  # which only Uvicorn calls
            assert client.post(f"{path}/undo").is_success
    # The median leaves out what a process does every few seconds, such as marking presence.
    assert 10 < median(counts) <= 20, sorted(files)


class Cheer(Struct, tag="cheer"):
    times: int


class Groan(Struct, tag="groan"):
    pass


class Reaction(Struct):
    sound: Cheer | Groan


class Reactions(Controller):
    @post("/v1/spectators/{id:int}")
    async def react(
        self,
        id: Annotated[int, PathParameter(description="A spectator.")],
        data: JSONBody[Reaction],
    ) -> Reaction:
        """React."""
        return data


def test_another_id_and_another_union_tagged_type_leave_the_rest_alone():
    before, after = (
        app.document(Settings()),
        describe([*FEATURES, Feature("reactions", [Reactions])], Settings()),
    )
    OpenAPIV31SpecValidator(json.loads(json.dumps(after))).validate()
    (parameter,) = after["paths"].pop("/v1/spectators/{id}")["post"]["parameters"]
    assert (parameter["description"], parameter["schema"]) == ("A spectator.", {"type": "integer"})
    reaction, *_ = map(after["components"]["schemas"].pop, ("Reaction", "Cheer", "Groan"))
    assert set(reaction["properties"]["sound"]["discriminator"]["mapping"]) == {"cheer", "groan"}
    assert after == before


def test_files_and_the_catalog_are_not_sent_twice(api):
    for path in (
        "/",
        "/web/table.js",
        "/docs/swagger-ui-bundle.js",
        "/openapi.json",
        "/v1/catalog",
    ):
        again = api.get(path, headers={"If-None-Match": api.get(path).headers["etag"]})
        assert (again.status_code, again.content) == (304, b"")

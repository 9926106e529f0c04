"""Routes are Litestar's own, and the document takes new ones as they are."""

import json
from typing import Annotated

from litestar import Controller, post
from litestar.exceptions import PermissionDeniedException
from litestar.params import JSONBody, PathParameter
from litestar.testing import TestClient
from msgspec import Struct
from openapi_spec_validator import OpenAPIV31SpecValidator

from harmonies_service import app
from harmonies_service.http.openapi.document import describe
from harmonies_service.settings import Settings
from tests.support.api import problem
from tests.support.every_route import OPERATIONS


def test_a_guard_on_the_app_runs_before_every_route(redis):
    def deny_all(connection, handler):
        raise PermissionDeniedException

    paths = [(op.method, op.url(id="0" * 24)) for op in OPERATIONS]
    paths += [("GET", page) for page in ("/", "/docs", "/openapi.json", "/web/table.js")]
    with TestClient(app.create_app(Settings(redis_url=redis.url), [deny_all])) as client:
        for method, path in paths:
            problem(client.request(method, path), 403, "forbidden")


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
    before, after = app.document(Settings()), describe([app.api([Reactions])], Settings())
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

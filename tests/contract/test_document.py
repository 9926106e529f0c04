import json
import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from harmonies_service import app
from harmonies_service.settings import Settings
from tests.contract.commands import OPENAPI
from tests.support.access import Scene
from tests.support.api import ok, problem
from tests.support.every_route import RULES
from tests.support.players import Person

DOCUMENT = json.loads(json.dumps(app.document(Settings())))
OPERATIONS = {
    operation["operationId"]: operation | {"method": method, "path": path}
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}
WITH_A_BODY = [name for name, operation in OPERATIONS.items() if "requestBody" in operation]
OF_ONE_GAME = ["join_game", "request_hint", "preview_moves", "make_moves", "undo_moves", "resign"]


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return DOCUMENT["components"][kind][name]


def validate(value, schema):
    Draft202012Validator(schema | {"components": DOCUMENT["components"]}).validate(value)


def request_examples(name):
    content = OPERATIONS[name]["requestBody"]["content"]["application/json"]
    return [example["value"] for example in content["examples"].values()]


def success(name):
    return next(iter(OPERATIONS[name]["responses"].values()))


def test_an_independent_validator_accepts_it():
    OpenAPIV31SpecValidator(DOCUMENT).validate()


def test_the_server_serves_the_committed_document(api):
    served, committed = (
        ok(api.get("/openapi.json")),
        json.loads((OPENAPI / "openapi.json").read_text()),
    )
    # The test server's rates are not limited, and its introduction says so.
    assert served["info"].pop("description") != committed["info"].pop("description")
    assert served == committed, "Run `make clients`."


def test_every_json_body_has_examples_that_fit_its_schema():
    checked = 0
    for operation in OPERATIONS.values():
        for part in (operation.get("requestBody", {}), *operation["responses"].values()):
            for media_type, content in resolved(part).get("content", {}).items():
                for example in content["examples"].values() if "json" in media_type else ():
                    validate(resolved(example)["value"], content["schema"])
                    checked += 1
    assert checked > 5 * len(OPERATIONS)


def needs_a_scene(name):
    return name not in OF_ONE_GAME and (RULES[name].who["nobody"] == 401 or RULES[name].set_up)


def test_the_request_examples_run_as_they_stand(api):
    bot_game, open_table, _ = (
        ok(api.post("/v1/games", b), 201) for b in request_examples("create_game")
    )
    rest = [name for name in WITH_A_BODY if name not in OF_ONE_GAME and not needs_a_scene(name)]
    for name in OF_ONE_GAME + rest:
        created = open_table if name in ("join_game", "preview_join") else bot_game
        path = OPERATIONS[name]["path"].format(id=created["game"]["id"])
        for body in request_examples(name):
            answer = api.post(path, body, created["tokens"][0] if name in OF_ONE_GAME[1:] else None)
            assert answer.is_success, (name, answer.text)


def test_a_players_request_examples_run_with_a_real_code_and_receiver(api, receiver):
    for name in filter(needs_a_scene, WITH_A_BODY):
        for body in request_examples(name):
            scene, operation = Scene(api, receiver.origin, RULES[name]), OPERATIONS[name]
            path = operation["path"].format(**scene.path)
            token = scene.token("moderator" if "/admin/" in path else "player")
            answer = api.request(operation["method"], path, token, body | scene.fields)
            assert answer.is_success, (name, answer.text)


def test_creating_a_game_links_to_every_route_that_needs_only_its_id():
    links = success("create_game")["links"]
    of_a_game = {name for name, op in OPERATIONS.items() if "/v1/games/{id}" in op["path"]}
    assert set(links) == of_a_game - {"get_hint"}
    assert "get_hint" in success("request_hint")["links"]


def test_every_link_fills_its_path_from_fields_that_the_answer_has():
    for name in OPERATIONS:
        for link in success(name).get("links", {}).values():
            path = OPERATIONS[link["operationId"]]["path"]
            assert set(link["parameters"]) == set(re.findall(r"{(\w+)}", path))
            for source in link["parameters"].values():
                value = resolved(
                    success(name)["content"]["application/json"]["examples"]["example"]
                )
                value = value["value"]
                for step in source.partition("#")[2].split("/")[1:]:
                    value = value[int(step) if step.isdigit() else step]


def test_it_shows_the_limits_and_the_api_key_of_its_server():
    document = app.document(Settings(max_name_length=7, max_batch_moves=9, api_key="sesame"))
    schemas = document["components"]["schemas"]
    assert schemas["PlayerSeat"]["properties"]["name"]["maxLength"] == 7
    assert schemas["MovesRequest"]["properties"]["moves"]["maxItems"] == 9
    assert document["paths"]["/v1/players"]["post"]["security"] == [{"api_key": []}]
    assert "x-limit" not in json.dumps(document)
    assert "sesame" not in json.dumps(document)


@pytest.mark.parametrize("seed", ["9007199254740993.0", "9.007199254740993e15"])
def test_a_whole_number_may_be_written_with_a_fraction_or_an_exponent(api, seed):
    def spaces(seed):
        return ok(create_with_seed(api, seed), 201)["game"]["spaces"]

    assert spaces(seed) == spaces("9007199254740993") != spaces("9007199254740992")


@pytest.mark.parametrize("seed", ["1.5", "1.00000000000000000001", "1e999999999", "1e-9", '"1"'])
def test_other_numbers_are_not_whole(api, seed):
    assert (
        problem(create_with_seed(api, seed), 422, "invalid_request")["errors"][0]["pointer"]
        == "/seed"
    )


def create_with_seed(api, seed):
    body = f'{{"seats": [{{"kind": "player"}}], "seed": {seed}}}'
    return api.http.post("/v1/games", content=body, headers={"Content-Type": "application/json"})


def test_a_post_to_a_webhook_is_as_the_document_says(api, receiver):
    ada, described = Person(api), DOCUMENT["webhooks"]["event"]["post"]
    ok(ada.post("/webhooks", {"url": f"{receiver.origin}/described"}), 201)
    Person(api).challenge(ada)
    (post,) = receiver.await_posts("/described", 1)
    validate(post.message, described["requestBody"]["content"]["application/json"]["schema"])
    signing = {name for name in post.headers if name.startswith("webhook-")}
    assert {header["name"] for header in described["parameters"]} == signing

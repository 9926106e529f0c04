"""Links in the OpenAPI document, from an answer with a game to the routes of that game."""

from collections.abc import Mapping

from harmonies_service.http.openapi.schemas import Json

_OF_GUESTS, _OF_HOSTS = ("join_game", "preview_join"), ("delete_game", "fill_seat", "create_invite")


def from_created_game(paths: Mapping[str, str]) -> Json:
    found = _as_seat(paths, "one of `tokens`", "0")
    for guests in _OF_GUESTS:
        found[guests]["description"] = "Send `invite` in the body."
    for hosts in _OF_HOSTS:
        found[hosts]["description"] = "Send `host_token` as the bearer token."
    return found


def from_seating(paths: Mapping[str, str]) -> Json:
    found = _as_seat(paths, "`token`", "$response.body#/seat")
    return {op: link for op, link in found.items() if op not in (*_OF_GUESTS, *_OF_HOSTS)}


def _as_seat(paths: Mapping[str, str], token: str, seat: str) -> Json:
    return {
        operation: {
            "parameters": {"id": "$response.body#/game/id"}
            | ({"n": seat} if "{n}" in path else {}),
            "description": f"Send {token} as the bearer token.",
        }
        for operation, path in paths.items()
        if path.startswith("/v1/games/{id}")
        and "{" not in path.replace("{id}", "").replace("{n}", "")
    }

"""Links: which part of one answer is a parameter of which other operation."""

from harmonies_service.api.openapi.schemas import Json
from harmonies_service.api.operation import Operation
from harmonies_service.api.routes import OPERATIONS
from harmonies_service.api.shapes import CreatedGame, Seating

_GAME_ID = "$response.body#/game/id"


def links(op: Operation) -> Json:
    found = {}
    if op.answer in (CreatedGame, Seating):
        for target in OPERATIONS:
            if link := _from_new_seat(target, created=op.answer is CreatedGame):
                found[target.id] = link
    elif op.id == "request_hint":
        found["get_hint"] = {"parameters": {"id": "$request.path.id", "hint": "$response.body#/id"}}
    elif op.id == "list_games":
        found["join_game"] = {"parameters": {"id": "$response.body#/games/0/id"}}
    return {target: {"operationId": target} | link for target, link in found.items()}


def _from_new_seat(target: Operation, *, created: bool) -> Json | None:
    if "{id}" not in target.path or "{hint}" in target.path:
        return None
    parameters: Json = {"id": _GAME_ID}
    if "{n}" in target.path:
        parameters["n"] = "0" if created else "$response.body#/seat"
    link: Json = {"parameters": parameters}
    if target.id == "join_game":
        return link | {"description": "Send `invite` in the body."} if created else None
    if target.id == "delete_game":
        return link | {"description": "Send `host_token` as the bearer token."} if created else None
    token = "one of `tokens`" if created else "`token`"
    return link | {"description": f"Send {token} as the bearer token."}

"""Headers and security schemes, which many operations share."""

from litestar.datastructures import ResponseHeader

from harmonies_service.http.openapi.schemas import Json, component
from harmonies_service.storage.receipts import MAX_KEY_LENGTH, MIN_KEY_LENGTH

_TEXT = {"type": "string"}

# For the `response_headers` of a route that sets them.
LOCATION = ResponseHeader(name="Location", documentation_only=True)
ETAG = ResponseHeader(name="ETag", documentation_only=True)


def _request(name: str, description: str, schema: Json) -> Json:
    return {"name": name, "in": "header", "description": description, "schema": schema}


def _response(description: str, schema: Json, *, required: bool = True) -> Json:
    return {"description": description, "required": required, "schema": schema}


# None has an example: the reference page would send it with every request.
REQUEST = {
    header["name"]: header
    for header in (
        _request(
            "Idempotency-Key",
            "Makes a retry safe: for 24 hours, the same key and body from the same caller get the"
            " first answer again and change nothing. Use a new random UUID for each request.",
            _TEXT
            | {"pattern": "^[!-~]+$", "minLength": MIN_KEY_LENGTH, "maxLength": MAX_KEY_LENGTH},
        ),
        _request("If-None-Match", "An earlier `ETag`. While it holds, the answer is 304.", _TEXT),
    )
}

RESPONSE = {
    "ETag": _response("Send it as `If-None-Match`, or a game's as `If-Match`.", _TEXT),
    "Idempotency-Replayed": _response(
        "`true` when this is the kept answer to an earlier request with the same key.",
        _TEXT | {"enum": ["true"]},
        required=False,
    ),
    "Location": _response("The path of what was made.", _TEXT),
    "Retry-After": _response("Seconds to wait before a retry.", {"type": "integer", "minimum": 0}),
    "WWW-Authenticate": _response("Always `Bearer`.", _TEXT),
    "X-Request-Id": _response(
        "Names this request in the server's log. A request's own `X-Request-Id` is kept if it has"
        " 8 to 64 letters, digits, `.`, `_` or `-`.",
        _TEXT,
    ),
}

SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's, a host's or a player's token. Without one the caller watches.",
    },
    "moderator": {
        "type": "http",
        "scheme": "bearer",
        "description": "One of the secrets that the operator has set for moderators.",
    },
    "api_key": {
        "type": "apiKey",
        "in": "header",
        "name": "X-API-Key",
        "description": "Where the operator has set a key, making games and players needs it.",
    },
}


def sent(*names: str) -> Json:
    """The headers of an answer."""
    return {name: component("headers", name) for name in (*names, "X-Request-Id")}

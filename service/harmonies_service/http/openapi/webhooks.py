"""The requests that the server itself sends."""

from harmonies_service.http.openapi.schemas import Json

_HEADERS = {
    "webhook-id": "Names the message, and is the same on every try.",
    "webhook-timestamp": "When this try was signed, in seconds since 1970.",
    "webhook-signature": "`v1,` and the HMAC-SHA256 of id, timestamp and body, in base64.",
}
_ANSWERS = {
    "2XX": "The message is delivered.",
    "410": "The webhook ends.",
    "default": "The message is tried again for a day. `Retry-After` pauses the webhook.",
}


def post_of(name: str, schema: Json) -> Json:
    """An entry of the document's `webhooks`."""
    headers = [
        {
            "name": n,
            "in": "header",
            "required": True,
            "description": d,
            "schema": {"type": "string"},
        }
        for n, d in _HEADERS.items()
    ]
    operation = {
        "operationId": f"receive_{name}",
        "summary": "What a webhook's receiver gets",
        "description": "It is signed as Standard Webhooks specifies, and may come twice.",
        "parameters": headers,
        "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
        "responses": {status: {"description": text} for status, text in _ANSWERS.items()},
    }
    return {"post": operation}

"""For a receiver of webhooks."""

from collections.abc import Mapping
from email.message import Message

from standardwebhooks import Webhook, WebhookVerificationError

from .errors import HarmoniesError
from .generated.models import WebhookMessage


def verify_webhook(
    secret: str, body: bytes | str, headers: Mapping[str, str] | Message
) -> WebhookMessage:
    """The message in a post, given its body exactly as it came.

    Raises `bad_signature` unless `secret` signed it within five minutes of now.
    """
    try:
        message = Webhook(secret).verify(body, dict(headers.items()))
    except WebhookVerificationError as error:
        raise HarmoniesError("bad_signature", f"This post cannot be trusted: {error}") from error
    return WebhookMessage.from_dict(message)

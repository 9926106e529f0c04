"""An OpenID provider, and an app's way to an ID token."""

import json
import ssl
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
from joserfc.jwk import RSAKey

from tests.support import processes
from tests.support.tools import tool

_PROGRAM = Path(__file__).parent / "provider/provider.js"
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # httpx would load certificates each time.


def new_key():
    return RSAKey.generate_key(2048, {"kid": uuid.uuid4().hex})


@contextmanager
def provider(key=None, port=None):
    """With `url`, `port`, its private `key`, and the `setting` that trusts two of its apps."""
    key, port = key or new_key(), port or processes.free_port()
    keys = json.dumps({"keys": [key.as_dict(private=True)]})
    with processes.Process([tool("node", "nodejs"), _PROGRAM, port, keys]) as process:
        process.await_output("provider ready")
        process.key, process.port, process.url = key, port, f"http://127.0.0.1:{port}"
        process.setting = f"{process.url}=android, {process.url}=ios"
        yield process


def id_token(issuer, subject=None, app="android", **more):
    """By the authorization code flow. Without a subject, that of a newcomer."""
    back = {"redirect_uri": f"{issuer}/done"}
    wish = {"client_id": app, "response_type": "code", "scope": "openid", **back, **more}
    with httpx.Client(base_url=issuer, verify=_NO_TLS, trust_env=False, timeout=60) as http:
        answer = http.get("/auth", params=wish | {"login_hint": subject or uuid.uuid4().hex})
        while (following := answer.next_request).url.path != "/done":
            answer = http.send(following)
        grant = {"grant_type": "authorization_code", "code": following.url.params["code"], **back}
        return http.post("/token", data=grant, auth=(app, "secret")).json()["id_token"]


def id_token_for(api, subject=None, **more):
    """From the first issuer of that server."""
    return id_token(api.get("/v1/server").json()["issuers"][0], subject, **more)

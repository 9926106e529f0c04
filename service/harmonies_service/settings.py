"""What an operator can set. Each field is the variable HARMONIES_<FIELD>."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct

from harmonies_service import blocked_words

MAX_WAIT_SECONDS = 60

Switch = Literal["on", "off"]
Count = Annotated[int, Meta(ge=1)]
CountOrNone = Annotated[int, Meta(ge=0)]
_DAY = 24 * 60 * 60
Seconds = Annotated[float, Meta(gt=0, le=3650 * _DAY)]
SecondsOrNone = Annotated[float, Meta(ge=0, le=3650 * _DAY)]
_SECRETS = ("HARMONIES_API_KEY", "HARMONIES_ADMIN_KEYS")


class BadSetting(ValueError):
    """A variable with a value that cannot be used. The message names it."""


class Settings(Struct, frozen=True, kw_only=True):
    """`docs/configuration.md` explains each field."""

    redis_url: str = ""
    queue_url: str = ""
    min_replicas: CountOrNone = 0

    waiting_ttl: Seconds = _DAY
    idle_ttl: Seconds = 30 * _DAY
    finished_ttl: Seconds = 7 * _DAY
    history_ttl: SecondsOrNone = 0
    heartbeat_seconds: Seconds = 15
    presence_seconds: Seconds = 120
    claim_seconds: Seconds = 3 * _DAY

    max_body_bytes: Count = 128 * 1024
    max_nesting: Count = 16
    max_batch_moves: Count = 64
    max_name_length: Count = 40
    max_tokens: Count = 20
    max_webhooks: Count = 10
    max_challenges: Count = 20
    max_challenges_to_one: Count = 3
    max_blocks: Count = 1_000
    max_following: Count = 1_000
    max_competitions: Count = 100
    max_entrants: Count = 5_000
    max_rounds: Count = 100
    max_waits: Count = 10_000
    max_waits_per_address: Count = 4_000

    rate_limit: Switch = "on"
    rate_requests: Count = 600_000
    rate_games: Count = 6_000
    rate_bot_games: Count = 120
    rate_players: Count = 600
    rate_wrong_codes: Count = 10
    rate_account_changes: Count = 600
    rate_hints: Count = 600
    rate_seat_hints: Count = 30
    rate_reviews: Count = 10
    rate_exports: Count = 60
    rate_reports: Count = 60
    rate_player_reports: Count = 10
    rate_wrong_keys: Count = 10

    root_path: str = ""
    trusted_proxies: str = ""
    cors_origins: str = "*"
    api_key: str = ""
    webhook_origins: str = ""
    oidc_issuers: str = ""
    ranked_sign_in: Switch = "off"
    admin_keys: str = ""
    blocked_names: str = ""

    full_search: Switch = "off"
    web: Switch = "on"
    access_log: Switch = "on"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Self:
        values: dict[str, Any] = {}
        for field in msgspec.structs.fields(cls):
            variable = f"HARMONIES_{field.name.upper()}"
            if text := _text_of(variable, environ):
                values[field.name] = _parse(variable, text, field.type)
        settings = cls(**values)
        settings.proxy_networks()
        settings.root()
        settings.allowed_origins()
        settings.moderators()
        settings.blocked_words()
        settings.issuers()
        return settings

    @property
    def presence_ms(self) -> int:
        return max(round(self.presence_seconds * 1000), 1)

    def root(self) -> str:
        """The root path with a slash before it and none after it, or else nothing."""
        root = f"/{self.root_path.strip('/')}".rstrip("/")
        # With one of our own paths, nothing would tell whether a proxy has taken it off.
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", root, re.A) or root in ("/v1", "/docs", "/web"):
            raise BadSetting(
                f"HARMONIES_ROOT_PATH is {self.root_path!r}; it must be a plain path such as"
                " /harmonies, and not /v1, /docs or /web"
            )
        return root

    def allowed_origins(self) -> set[tuple[str, str, int]]:
        """Those of webhooks: scheme, host and port."""
        found = set()
        for text in split_list(self.webhook_origins):
            origin = origin_of(text)
            if not origin or urlsplit(text).path.strip("/") or "*" in text:
                raise BadSetting(
                    f"HARMONIES_WEBHOOK_ORIGINS has {text!r}; an origin is written"
                    " https://relay.example.com, with a port if need be and no path"
                )
            found.add(origin)
        return found

    def issuers(self) -> dict[str, list[str]]:
        """Each OpenID provider, with the audiences of its tokens that count."""
        found: dict[str, list[str]] = {}
        for text in split_list(self.oidc_issuers):
            issuer, _, audience = map(str.strip, text.partition("="))
            if not (audience and is_secure(issuer)):
                raise BadSetting(
                    f"HARMONIES_OIDC_ISSUERS has {text!r}; write ISSUER=AUDIENCE, such as"
                    " https://accounts.google.com=CLIENT_ID. An issuer is https, or on loopback"
                )
            found.setdefault(issuer, []).append(audience)
        return found

    def moderators(self) -> dict[str, str]:
        """Names by their secrets."""
        found: dict[str, str] = {}
        for number, text in enumerate(split_list(self.admin_keys), 1):
            name, _, secret = map(str.strip, text.partition(":"))
            if not name or not re.fullmatch("[!-~]+", secret) or secret in found:
                raise BadSetting(
                    f"Entry {number} of HARMONIES_ADMIN_KEYS must be NAME:SECRET, with a secret"
                    " of its own in ASCII, without spaces"
                )
            found[secret] = name
        return found

    def blocked_words(self) -> frozenset[str]:
        try:
            return blocked_words.load(self.blocked_names) if self.blocked_names else frozenset()
        except (OSError, ValueError) as error:
            raise BadSetting(
                f"HARMONIES_BLOCKED_NAMES must name a file in UTF-8, with a word a line: {error}"
            ) from None

    def proxy_networks(self) -> list[IPv4Network | IPv6Network]:
        try:
            return [ip_network(item, strict=False) for item in split_list(self.trusted_proxies)]
        except ValueError as error:
            raise BadSetting(f"HARMONIES_TRUSTED_PROXIES: {error}") from None


def origin_of(url: str) -> tuple[str, str, int] | None:
    """None unless it is a plain HTTP URL, which every parser reads the same way."""
    if not re.fullmatch(r"(?i)https?://[a-z0-9._:\[\]-]+([/?][!-\[\]-~]*)?", url, re.A):
        return None
    try:
        parts = urlsplit(url)
        usual_port = 443 if parts.scheme == "https" else 80
        return parts.scheme, parts.hostname or "", usual_port if parts.port is None else parts.port
    except ValueError:
        return None


def is_secure(url: str) -> bool:
    """Whether nobody on the network can answer in place of this URL."""
    scheme, host, _ = origin_of(url) or ("", "", 0)
    with suppress(ValueError):
        return scheme == "https" or host == "localhost" or ip_address(host).is_loopback
    return False


def split_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _text_of(variable: str, environ: Mapping[str, str]) -> str:
    """A secret may be in the file that VARIABLE_FILE names, as Docker hands secrets over."""
    text, path = (environ.get(name, "").strip() for name in (variable, f"{variable}_FILE"))
    if not (path and variable in _SECRETS):
        return text
    try:
        secret = Path(path).read_text("utf-8-sig").strip()
    except (OSError, ValueError) as error:
        raise BadSetting(f"{variable}_FILE must name a readable file in UTF-8: {error}") from None
    if not secret.isprintable():
        raise BadSetting(f"{variable}_FILE must hold one line in UTF-8, with commas between keys")
    if secret and text:
        raise BadSetting(f"Set {variable} or {variable}_FILE, not both")
    return secret or text


def _parse(variable: str, text: str, kind: Any) -> Any:
    info = msgspec.inspect.type_info(kind)
    if isinstance(info, msgspec.inspect.LiteralType):
        if text.lower() not in info.values:
            choices = ", ".join(map(str, info.values))
            raise BadSetting(f"{variable} is {text!r}; it must be one of {choices}")
        return text.lower()
    try:
        return msgspec.convert(text, kind, strict=False)
    except msgspec.ValidationError:
        wanted = {
            Count: "a count from 1",
            CountOrNone: "a count from 0",
            Seconds: "seconds, above 0 and up to ten years",
            SecondsOrNone: "seconds, from 0 up to ten years",
        }[kind]
        raise BadSetting(f"{variable} is {text!r}; it must be {wanted}") from None

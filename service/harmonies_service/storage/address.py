"""Where a Redis is, read from a URL. No message here quotes a part that could be a password."""

import re
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from msgspec import Struct

Layout = Literal["single", "sentinel", "cluster"]
Host = tuple[str, int]

_SCHEME = re.compile(r"(?:redis(?P<tls>s)?(?:\+(?P<layout>sentinel|cluster))?|unix)://", re.I)
_HOST = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]*))(?::([0-9]{1,5}))?")
_LOGIN = ("db", "username", "password")
_TLS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs", "ssl_check_hostname")
_SENTINEL_LOGIN = ("sentinel_username", "sentinel_password")
_ENCODE = "percent-encode special characters in a password, such as @ as %40 and / as %2F"


class BadUrl(ValueError):
    """The message says what to change."""


class Address(Struct, frozen=True):
    layout: Layout
    hosts: tuple[Host, ...]  # none for a Unix socket
    name: str  # the socket's path, or the service that the sentinels watch
    options: dict[str, Any]  # for redis-py's connections
    sentinel_options: dict[str, Any]

    def __repr__(self) -> str:
        """The place, with no user or password."""
        hosts = ",".join(f"[{h}]:{port}" if ":" in h else f"{h}:{port}" for h, port in self.hosts)
        return "/".join(filter(None, (hosts, self.name)))

    @classmethod
    def parse(cls, url: str) -> Self:
        url = url.strip()
        if not (scheme := _SCHEME.match(url)):
            raise BadUrl(
                "it must begin with redis://, redis+sentinel://, redis+cluster://"
                " (rediss for TLS) or unix://"
            )
        layout: Any = (scheme["layout"] or "single").lower()
        # urlsplit would take a list of IPv6 hosts for one bad host.
        authority, rest = re.split(r"(?=[/?#])|$", url[scheme.end() :], maxsplit=1)
        parts, unix = urlsplit(f"//host{rest}"), scheme[0].lower() == "unix://"
        if "#" in rest or "@" in (parts.query if unix else rest):
            raise BadUrl(_ENCODE)
        login, _, places = authority.rpartition("@")
        username, _, password = login.partition(":")
        given = {"username": unquote(username), "password": unquote(password)}
        allowed = _LOGIN + _TLS * bool(scheme["tls"]) + _SENTINEL_LOGIN * (layout == "sentinel")
        for option, value in parse_qsl(parts.query, keep_blank_values=True):
            if option not in allowed:
                raise BadUrl(f"its options can be {', '.join(allowed)}")
            given[option] = value
        if unix:
            if places or not parts.path:
                raise BadUrl("a socket is written unix:///path/to/redis.sock")

            return cls(layout, (), unquote(parts.path), _typed(given), {})

        name, number = "", parts.path.strip("/")
        if layout == "sentinel":
            name, _, number = number.partition("/")
            if not name:
                raise BadUrl("name the service, as in redis+sentinel://host:26379/mymaster")
        options = _typed({"db": number} | given)
        if layout == "cluster" and "db" in options:
            raise BadUrl("a cluster has no database numbers")
        tls = {option: options[option] for option in _TLS if option in options}
        if scheme["tls"]:
            options["ssl"] = tls["ssl"] = True
        login_there = {
            option.removeprefix("sentinel_"): options.pop(option)
            for option in _SENTINEL_LOGIN
            if option in options
        }
        return cls(layout, _hosts(places, layout), unquote(name), options, tls | login_there)

    def node(self, host: Host) -> "Address":
        """One server of this cluster, as a single Redis."""
        return Address("single", (host,), "", self.options, {})


def _hosts(places: str, layout: Layout) -> tuple[Host, ...]:
    hosts = []
    for place in places.split(","):
        found = _HOST.fullmatch(place.strip())
        if not found or int(found[3] or 0) > 65535:
            raise BadUrl(f"write each server as host:port, and {_ENCODE}")
        usual_port = 26379 if layout == "sentinel" else 6379
        hosts.append((found[1] or found[2] or "localhost", int(found[3] or usual_port)))
    if layout == "single" and len(hosts) > 1:
        raise BadUrl("several servers need redis+sentinel:// or redis+cluster://")
    return tuple(hosts)


def _typed(given: dict[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {option: value for option, value in given.items() if value}
    number = options.pop("db", "0")
    if not re.fullmatch("[0-9]{1,9}", number):
        raise BadUrl("the database must be a number, as in redis://host:6379/0")
    if int(number):
        options["db"] = int(number)
    if options.get("ssl_cert_reqs", "required") not in ("required", "optional", "none"):
        raise BadUrl("ssl_cert_reqs must be required, optional or none")
    if check := options.get("ssl_check_hostname"):
        if check.lower() not in ("true", "false"):
            raise BadUrl("ssl_check_hostname must be true or false")
        options["ssl_check_hostname"] = check.lower() == "true"
    return options

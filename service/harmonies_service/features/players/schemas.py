"""What the players' routes take and answer."""

from msgspec import Struct

from harmonies_service.http.decoding import Body, Name


class NewPlayer(Body, frozen=True):
    """A name for the seats that the player takes. It need not be unique."""

    name: Name


class Player(Struct, frozen=True):
    """A player. The token is shown only here, and plays every seat that it is bound to."""

    id: str
    name: str
    token: str

"""What the players' routes take and answer."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from harmonies_engine.ratings import PROVISIONAL_GAMES
from harmonies_service.accounts.model import Challengers
from harmonies_service.features.games.wire.schemas import Time
from harmonies_service.wire.decoding import Body, Name
from harmonies_service.wire.names import Named

CodeKind = Literal["link", "recovery"]
NAMES = [
    Named("CodeKind", CodeKind, "A short code for a second device, or a long one to keep."),
    Named(
        "Challengers", Challengers, "Who may challenge a player: `following` is whom they follow."
    ),
]


DeviceLabel = Annotated[Name | None, Meta(description="Names the device in the list of tokens.")]


class NewPlayer(Body, frozen=True):
    """A name for the seats that the player takes. It need not be unique."""

    name: Name
    bot: Annotated[bool, Meta(description="It is a program. This cannot be changed later.")] = False
    label: DeviceLabel = None


class Player(Struct, frozen=True):
    """A player. The token is shown only here, and plays every seat that it is bound to."""

    id: str
    name: str
    token: str


class ProfileChange(Body, frozen=True):
    """What is left out stays as it is."""

    name: Annotated[Name, Meta(description="For the seats taken from now on.")] | UnsetType = UNSET
    challenges: Challengers | None = None


class Rating(Struct):
    """How strong a player is. It starts at 1500, and a lead of 400 means odds of ten to one."""

    value: float
    deviation: Annotated[float, Meta(description="How unsure `value` is; 0 for a built-in bot.")]
    games: Annotated[int, Meta(description="How many games have been rated.")]
    provisional: Annotated[
        bool,
        Meta(description=f"Until {PROVISIONAL_GAMES} games against built-in bots or witnesses."),
    ]
    games_to_list: Annotated[
        int, Meta(description="How many more games it takes at least to be listed, or 0.")
    ]


class Stats(Struct):
    """Over the player's games that are `counted`. A solo game is no win."""

    games: int
    wins: int
    best_score: int | None
    mean_score: float | None
    best_suns: int | None


class Profile(Struct):
    """What anyone can see of a player."""

    id: str
    name: str
    bot: bool
    online: Annotated[bool, Meta(description="They made a request, or held a wait, a moment ago.")]
    rating: Rating
    stats: Stats
    built_in: Annotated[bool, Meta(description="It is one of the server's own bots.")]
    rank: Annotated[
        int | None,
        Meta(description="The place on the leaderboard of their kind; null if they are not on it."),
    ]
    challenges: Challengers


class NewCode(Body, frozen=True):
    """Which kind of code to make."""

    kind: CodeKind


class PlayerCode(Struct):
    """A code that gives a new token for this player. It is shown only here."""

    code: str
    expires_at: Annotated[Time | None, Meta(description="Null for a recovery code.")]


class TokenInfo(Struct):
    """One of a player's tokens."""

    id: str
    label: str | None
    created_at: Time
    current: Annotated[bool, Meta(description="This request was made with it.")]
    last_used_at: Annotated[Time | None, Meta(description="Null if no use of it is known.")]


class RecoveryCodeInfo(Struct):
    """When the recovery code was made, and by which token. Both are null if that is not known."""

    created_at: Time | None
    token_id: str | None


class TokenList(Struct):
    """A player's tokens, oldest first."""

    tokens: list[TokenInfo]
    recovery_code: Annotated[RecoveryCodeInfo | None, Meta(description="Null without one.")]


class BlockedPlayer(Struct):
    """A player whom this one does not meet."""

    id: str
    name: str


class BlockList(Struct):
    """Those whom a player has blocked."""

    blocks: list[BlockedPlayer]

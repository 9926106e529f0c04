"""What the players feature stores beside the accounts."""

from harmonies_service.storage.keys import KeyKind

CODE = KeyKind("code:HASH", "whose link or recovery code it is")
BLOCKED_BY = KeyKind("blocked-by:PLAYER", "who has blocked a player")
SEEN = KeyKind("seen:HASH", "that a token was used a moment ago")
LAST_USE = KeyKind("last-use:HASH", "when a token was last used")

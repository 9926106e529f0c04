"""Which games vouch for a player, and how high that lets their rating go.

Accounts are free, so a result between two of them proves nothing by itself. Trust starts at the
built-in bots, which never throw a game, and spreads by wins. docs/ratings.md states the rule.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from harmonies_engine.ratings import Rating, rate
from harmonies_service.storage.formats import StoredValue

UNPROVEN_CEILING = 1700.0
# So many accomplices cannot list a player, lift them past the ceiling or make them a witness.
# It must stay below PROVISIONAL_GAMES.
RING = 8


class Evidence(StoredValue, frozen=True):
    """What a player has shown in vouched games."""

    proven: Rating
    is_witness: bool = False
    witnesses: tuple[bytes, ...] = ()  # the tags of the last RING who vouched, oldest first


class Contestant(NamedTuple):
    rating: Rating
    evidence: Evidence
    tag: bytes = b""  # tells one account from another

    @classmethod
    def on_trust(cls, rating: Rating, tag: bytes = b"") -> "Contestant":
        """For a rating that this rule has never changed: a newcomer's, or one from before it."""
        return cls(rating, Evidence(rating, is_witness=not rating.provisional), tag)


class Outcome(NamedTuple):
    rating: Rating
    evidence: Evidence
    vouched: bool


def after_game(table: Sequence[Contestant], ranks: Sequence[int], seat: int) -> Outcome:
    """What the game does to one seat. Who vouches does not depend on who won."""
    evidence = table[seat].evidence
    rivals = [rival for rival in range(len(table)) if rival != seat]
    # A bot vouches only if no other account is there to play against it on this seat's behalf.
    if all(table[rival].rating.fixed for rival in rivals):
        vouching = proving = rivals
    else:
        met = evidence.witnesses
        vouching = [rival for rival in rivals if _is_new_witness(table[rival], met)]
        proving = vouching[max(0, RING - len(met)) :]
        met += tuple(table[rival].tag for rival in vouching)
        evidence = replace(evidence, witnesses=met[-RING:])
    if proving:
        ratings = [evidence.proven, *(table[rival].rating for rival in proving)]
        proven = rate(ratings, [ranks[each] for each in (seat, *proving)])[0]
        won = any(ranks[seat] < ranks[rival] for rival in proving)
        evidence = replace(evidence, proven=proven, is_witness=evidence.is_witness or won)
    rating = rate([each.rating for each in table], ranks)[seat]
    value = min(rating.value, max(UNPROVEN_CEILING, evidence.proven.value))
    return Outcome(replace(rating, value=value), evidence, bool(vouching))


def _is_new_witness(rival: Contestant, met: Sequence[bytes]) -> bool:
    return rival.evidence.is_witness and not rival.rating.fixed and rival.tag not in met

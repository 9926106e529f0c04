from harmonies_service.accounts.events import (
    AccountAdded,
    AccountChanged,
    AccountClosed,
    DataRequested,
    PlayerDeleted,
)
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.games.events import GameAnnulled, GameFinished
from harmonies_service.features.players.events import ProfilesRead
from harmonies_service.features.ratings import evidence, listing, routes, schemas, store, updating

FEATURE = Feature(
    "ratings",
    controllers=[routes.LadderController],
    jobs={store.Lapse: store.lapse},
    keys={store.LADDER: None, evidence.EVIDENCE: copied("proven rating", evidence.EVIDENCE_FORMAT)},
    hooks={
        AccountAdded: store.enter,
        AccountChanged: store.move,
        ProfilesRead: listing.add_ranks,
        AccountClosed: store.strike_off,
        DataRequested: evidence.export,
    },
    subscriptions={
        GameFinished: updating.apply,
        GameAnnulled: updating.undo,
        PlayerDeleted: evidence.erase,
    },
    order=-1,  # so that a game comes into a history with its changes of rating
    tags={"ratings": "Players by their ratings."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

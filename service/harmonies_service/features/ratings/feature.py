from harmonies_service.accounts.events import (
    AccountAdded,
    AccountClosed,
    DataRequested,
    PlayerDeleted,
)
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.games.events import GameFinished
from harmonies_service.features.ratings import evidence, routes, schemas, store, updating

FEATURE = Feature(
    "ratings",
    controllers=[routes.LadderController],
    keys={store.LADDER: None, evidence.EVIDENCE: copied("proven rating", evidence.EVIDENCE_FORMAT)},
    hooks={
        AccountAdded: store.enter,
        AccountClosed: store.strike_off,
        DataRequested: evidence.export,
    },
    subscriptions={GameFinished: updating.apply, PlayerDeleted: evidence.erase},
    order=-1,  # so that a game comes into a history with its changes of rating
    tags={"ratings": "Players by their ratings."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

from harmonies_service.accounts.events import AccountAdded, AccountClosed
from harmonies_service.feature import Feature
from harmonies_service.features.games.events import GameFinished
from harmonies_service.features.ratings import routes, schemas, store, updating

FEATURE = Feature(
    "ratings",
    controllers=[routes.LadderController],
    keys={store.LADDER: None},
    hooks={AccountAdded: store.enter, AccountClosed: store.strike_off},
    subscriptions={GameFinished: updating.apply},
    order=-1,  # so that a game comes into a history with its changes of rating
    tags={"ratings": "Players by their ratings."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

from harmonies_service.accounts.events import DataRequested, PlayerBlocked, PlayerDeleted
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.games.events import ChallengeSent
from harmonies_service.features.people import following, routes

FEATURE = Feature(
    "people",
    controllers=[routes.PeopleController],
    keys={
        following.FOLLOWING: copied("following list"),
        following.FOLLOWERS: copied("follower list", merge=following.merge_followers),
    },
    hooks={
        ChallengeSent: following.screen,
        PlayerBlocked: following.part,
        DataRequested: following.export,
    },
    subscriptions={PlayerDeleted: following.erase},
    tags={"people": "Opponents, following, a player's own data, and what the server offers."},
    examples=routes.EXAMPLES,
)

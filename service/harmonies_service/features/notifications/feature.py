from harmonies_service.accounts.events import DataRequested, DeviceRevoked, PlayerDeleted
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.games import events
from harmonies_service.features.notifications import feed, posting, routes, schemas, store, webhooks

FEATURE = Feature(
    "notifications",
    controllers=[routes.NotificationsController],
    jobs={posting.Post: posting.post_to_webhook},
    keys={
        store.FEED: copied("feed"),
        store.WEBHOOK: copied("webhook", store.WEBHOOK_FORMAT, holder=store.holder_of_webhook),
        store.PAUSE: None,
        store.WEBHOOKS: copied("webhook list", store.IDS_FORMAT),
    },
    hooks={DeviceRevoked: webhooks.end_with_device, DataRequested: feed.export},
    subscriptions={
        events.Challenged: feed.tell_players,
        events.RematchOffered: feed.tell_players,
        events.Declined: feed.tell_players,
        events.GameStarted: feed.tell_players,
        events.TurnBegan: feed.tell_players,
        events.DeadlineNear: feed.tell_players,
        events.TimedOut: feed.tell_players,
        events.GameFinished: feed.tell_players,
        PlayerDeleted: feed.erase,
    },
    order=1,  # Players are told after what they are told of.
    offers={"webhooks": lambda settings: settings.webhook_origins},
    tags={"notifications": "Be told what happens in all of a player's games."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

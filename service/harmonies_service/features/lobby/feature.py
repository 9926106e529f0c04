from harmonies_service.accounts.events import DeviceActive, DeviceRevoked
from harmonies_service.feature import Feature
from harmonies_service.features.games.events import GameChanged, GameErased, SeatVisited
from harmonies_service.features.lobby import matching, pools, presence, routes, schemas, store

FEATURE = Feature(
    "lobby",
    controllers=[routes.LobbyController],
    keys={
        **dict.fromkeys([pools.POOL, pools.POOL_SEEN, pools.SEEKING, store.NEXT_TABLE]),
        **dict.fromkeys([pools.HERE, presence.WAITS_AT]),
    },
    hooks={
        GameChanged: pools.update,
        GameErased: matching.retire,
        SeatVisited: presence.visit,
        DeviceActive: presence.visit_all,
        DeviceRevoked: presence.forget_device,
    },
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

from harmonies_service.accounts.events import (
    AccountAdded,
    DataRequested,
    DeviceActive,
    DeviceRevoked,
)
from harmonies_service.backups.kinds import Holder, copied
from harmonies_service.feature import Feature
from harmonies_service.features.players import blocking, deleting, profiles, routes, schemas, store

FEATURE = Feature(
    "players",
    controllers=[routes.PlayersController, routes.MeController],
    jobs={deleting.ErasePlayer: deleting.erase_player},
    keys={
        store.CODE: copied("code", holder=lambda copy: Holder(copy.values[0], copy.name)),
        store.BLOCKED_BY: copied("block list", merge=blocking.merge_blockers),
        **dict.fromkeys([store.SEEN, store.LAST_USE]),
    },
    hooks={
        AccountAdded: deleting.resume,
        DeviceActive: profiles.mark_online,
        DeviceRevoked: profiles.mark_offline,
        DataRequested: profiles.export,
    },
    tags={"players": "A lasting player: its profile, devices and blocks."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

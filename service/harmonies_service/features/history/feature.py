from harmonies_service.accounts.events import DataRequested, NameReplaced, PlayerDeleted
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.games.events import (
    GameAnnulled,
    GameDeleted,
    GameFinished,
    GameRated,
)
from harmonies_service.features.history import archiving, backup, routes, store

FEATURE = Feature(
    "history",
    controllers=[routes.HistoryController],
    jobs={store.Unarchive: archiving.expire},
    keys={
        store.ARCHIVE: copied("archived game", store.ARCHIVE_FORMAT, store.imported),
        store.CHANGES: copied("rating change", store.CHANGES_FORMAT),
        store.HISTORY: copied("history"),
        store.STATS: copied("statistic", merge=backup.compare_statistics),
        store.RECORDS: copied("record list", merge=backup.merge_records),
    },
    hooks={GameRated: archiving.note_changes, DataRequested: archiving.export},
    subscriptions={
        GameFinished: archiving.archive,
        GameDeleted: archiving.delete,
        GameAnnulled: archiving.annul,
        NameReplaced: archiving.rename,
        PlayerDeleted: archiving.erase,
    },
    tags={"history": "Finished games, kept after they have expired."},
    examples=routes.EXAMPLES,
)

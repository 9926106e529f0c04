from harmonies_service.accounts.events import (
    AccountAdded,
    AccountChanged,
    AccountClosed,
    DataRequested,
    PlayerDeleted,
)
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.moderation import (
    actions,
    audit,
    directory,
    reports,
    routes,
    schemas,
)

FEATURE = Feature(
    "moderation",
    controllers=[routes.ReportsController, routes.AdminController],
    keys={
        reports.REPORT: copied("report", reports.REPORT_FORMAT, reports.imported),
        audit.LOG: copied("moderators' log"),
        audit.ABOUT: copied("player's log", merge=audit.merge),
        actions.ANNULLED: copied("annulment"),
        **dict.fromkeys([reports.QUEUE, reports.OF_PLAYER, directory.NAMES]),
    },
    hooks={
        AccountAdded: directory.enter,
        AccountChanged: directory.move,
        AccountClosed: directory.strike_off,
        DataRequested: actions.export,
    },
    subscriptions={PlayerDeleted: actions.erase},
    offers={"moderation": lambda settings: settings.admin_keys},
    tags={"moderation": "For moderators: reports, players, games and the log."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

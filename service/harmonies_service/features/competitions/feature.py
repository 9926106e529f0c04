from harmonies_service.accounts.events import AccountChanged, DataRequested, PlayerDeleted
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.competitions import (
    advancing,
    backup,
    examples,
    player_data,
    results,
    routes,
    schemas,
    settling,
    store,
)
from harmonies_service.features.competitions.model import COMPETITION_FORMAT
from harmonies_service.features.games.events import (
    GameAnnulled,
    GameErased,
    SourcedEnd,
    SourcedTurn,
)

_PARTS = (
    store.ENTRANTS,
    store.STANDINGS,
    store.PAIRINGS,
    store.FIXTURES,
    store.UNDECIDED,
    store.NEWS,
)

FEATURE = Feature(
    "competitions",
    controllers=[routes.FindingController, routes.EnteringController, routes.OrganizingController],
    jobs={
        store.Advance: advancing.advance,
        store.Settle: settling.settle_one,
        store.Sweep: settling.sweep,
    },
    keys={
        store.COMPETITION: copied(
            "competition", COMPETITION_FORMAT, merge=backup.resume, part_of=store.COMPETITION
        ),
        **dict.fromkeys(_PARTS, copied("competition list", part_of=store.COMPETITION)),
        **dict.fromkeys([store.LISTED, store.ENTERED, store.ORGANIZES]),
    },
    hooks={
        GameErased: results.game_erased,
        AccountChanged: player_data.notice_change,
        DataRequested: player_data.export,
    },
    subscriptions={
        SourcedTurn: results.turn_began,
        SourcedEnd: results.game_ended,
        GameAnnulled: results.game_annulled,
        player_data.StandingChanged: player_data.follow_change,
        PlayerDeleted: player_data.erase,
    },
    offers={"competitions": lambda _: True},
    tags={"competitions": "The daily deal, challenges on one deal, and tournaments."},
    names=schemas.NAMES,
    examples=examples.EXAMPLES,
)

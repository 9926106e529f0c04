from harmonies_service.accounts.events import (
    DataRequested,
    NameReplaced,
    PlayerBanned,
    PlayerBlocked,
    PlayerDeleted,
)
from harmonies_service.feature import Feature
from harmonies_service.features.games import challenges, outages, player_data
from harmonies_service.features.games.events import GameChanged
from harmonies_service.features.games.model import timers
from harmonies_service.features.games.play import jobs
from harmonies_service.features.games.routes import examples
from harmonies_service.features.games.routes.creating import CreatingController
from harmonies_service.features.games.routes.following import FollowingController
from harmonies_service.features.games.routes.playing import PlayingController
from harmonies_service.features.games.storage import downtime, indexes, store
from harmonies_service.features.games.storage.backup import GAME_BACKUP
from harmonies_service.features.games.wire import schemas

FEATURE = Feature(
    "games",
    controllers=[CreatingController, FollowingController, PlayingController],
    jobs={
        timers.Reply: jobs.play_bot_turn,
        timers.PlayOn: jobs.play_bot_turn,
        timers.TimeOut: jobs.time_out_or_score,
        timers.Score: jobs.time_out_or_score,
        timers.Expire: jobs.expire,
        timers.WarnOfDeadline: jobs.warn_of_deadline,
        outages.ExtendClocks: outages.extend_clocks,
    },
    keys={
        store.STATE: GAME_BACKUP,
        store.LOG: None,
        **dict.fromkeys([challenges.RESERVED, challenges.UNANSWERED]),
        downtime.DOWNTIME: None,
        **dict.fromkeys([indexes.LOBBY, indexes.HOSTED, indexes.CHALLENGES]),
        **dict.fromkeys([indexes.PLAYER_GAMES, indexes.PLAYER_TURNS, indexes.PLAYER_UPDATES]),
    },
    hooks={
        GameChanged: challenges.release,
        PlayerBlocked: challenges.part,
        DataRequested: player_data.export,
    },
    subscriptions={
        PlayerDeleted: player_data.erase,
        PlayerBanned: player_data.expel,
        NameReplaced: player_data.rename,
    },
    tags={
        "tables": "Create, find, join and delete games.",
        "play": "Play a seat.",
        "following": "Watch a game: its state, log, stream, scores and record.",
    },
    names=schemas.NAMES,
    examples=examples.EXAMPLES,
)

from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.features.analysis import jobs, routes, schemas, store
from harmonies_service.features.games.events import GameErased
from harmonies_service.features.history.store import ArchiveRemoved

FEATURE = Feature(
    "analysis",
    controllers=[routes.HintsController, routes.ReviewController],
    jobs={store.AnswerHint: jobs.answer_hint, store.ReviewTurn: jobs.review_turn},
    keys={store.HINT: None, store.REVIEW: copied("review", store.REVIEW_FORMAT, store.imported)},
    hooks={GameErased: store.erase_with_game, ArchiveRemoved: store.erase_with_archive},
    tags={"hints": "Ask the bot for advice."},
    names=schemas.NAMES,
    examples=routes.EXAMPLES,
)

"""The routes of games, in three controllers."""

from harmonies_service.features.games.routes.creating import CreatingController
from harmonies_service.features.games.routes.following import FollowingController
from harmonies_service.features.games.routes.playing import PlayingController

__all__ = ["CreatingController", "FollowingController", "PlayingController"]

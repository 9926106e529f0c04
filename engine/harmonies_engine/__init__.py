"""The rules of Harmonies as a pure library: no I/O, no clock, no global randomness."""

from harmonies_engine.actions import ACTIONS, action_of
from harmonies_engine.board import Board
from harmonies_engine.cards import (
    ANIMALS,
    CARDS,
    CUBES,
    SPIRITS,
    Animal,
    AnimalId,
    CardId,
    HeldCard,
    Spirit,
    SpiritId,
)
from harmonies_engine.deal import Deal
from harmonies_engine.effects import Effect, effects
from harmonies_engine.errors import IllegalMove, Impossible, Rule
from harmonies_engine.layout import CARD_LIMIT, Player
from harmonies_engine.levels import BotLevel
from harmonies_engine.moves import (
    ChooseSpirit,
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
)
from harmonies_engine.position import MAX_PLAYERS, Game, Position
from harmonies_engine.replay import Replay, Resignation, ResignationReason
from harmonies_engine.result import Reason, Result, Standings, judge, standings
from harmonies_engine.scoring import (
    CATEGORIES,
    Category,
    ExplainedScore,
    MountainScoring,
    Score,
    ScoreDetail,
    explain,
    score,
)
from harmonies_engine.sides import SIDES, Cell, SideName
from harmonies_engine.sites import MissingToken, Site, sites
from harmonies_engine.text import describe
from harmonies_engine.tokens import COLORS, STACK_TERRAINS, STACKS, SUPPLY, Color, Stack, Terrain

__all__ = [
    "ACTIONS",
    "ANIMALS",
    "CARDS",
    "CARD_LIMIT",
    "CATEGORIES",
    "COLORS",
    "CUBES",
    "MAX_PLAYERS",
    "SIDES",
    "SPIRITS",
    "STACKS",
    "STACK_TERRAINS",
    "SUPPLY",
    "Animal",
    "AnimalId",
    "Board",
    "BotLevel",
    "CardId",
    "Category",
    "Cell",
    "ChooseSpirit",
    "Color",
    "Deal",
    "Effect",
    "EndTurn",
    "ExplainedScore",
    "Game",
    "HeldCard",
    "IllegalMove",
    "Impossible",
    "MissingToken",
    "MountainScoring",
    "Move",
    "PlaceCube",
    "PlaceToken",
    "Player",
    "Position",
    "Reason",
    "Replay",
    "Resignation",
    "ResignationReason",
    "Result",
    "Rule",
    "Score",
    "ScoreDetail",
    "SideName",
    "Site",
    "Spirit",
    "SpiritId",
    "Stack",
    "Standings",
    "TakeCard",
    "TakeTokens",
    "Terrain",
    "action_of",
    "describe",
    "effects",
    "explain",
    "judge",
    "score",
    "sites",
    "standings",
]

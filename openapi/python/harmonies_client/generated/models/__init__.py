"""Contains all the data models used in inputs/outputs"""

from .animal import Animal
from .animal_id import AnimalId
from .board import Board
from .bot_level import BotLevel
from .bot_seat import BotSeat
from .card_id import CardId
from .catalog import Catalog
from .catalog_cards import CatalogCards
from .catalog_cell import CatalogCell
from .catalog_side import CatalogSide
from .catalog_stack import CatalogStack
from .catalog_tokens import CatalogTokens
from .cell import Cell
from .choose_spirit import ChooseSpirit
from .color import Color
from .created_game import CreatedGame
from .deal import Deal
from .end_reason import EndReason
from .end_turn import EndTurn
from .error_code import ErrorCode
from .event_page import EventPage
from .event_type import EventType
from .explained_score import ExplainedScore
from .field_error import FieldError
from .game import Game
from .game_bag import GameBag
from .game_event import GameEvent
from .game_options import GameOptions
from .game_page import GamePage
from .game_record import GameRecord
from .game_result import GameResult
from .game_status import GameStatus
from .game_summary import GameSummary
from .habitat_cell import HabitatCell
from .health import Health
from .held_card import HeldCard
from .hint import Hint
from .hint_status import HintStatus
from .ignored_result import IgnoredResult
from .join_request import JoinRequest
from .legal_moves import LegalMoves
from .limits import Limits
from .match_request import MatchRequest
from .mountain_scoring import MountainScoring
from .move_type import MoveType
from .moves_request import MovesRequest
from .new_game import NewGame
from .new_hint import NewHint
from .new_player import NewPlayer
from .on_timeout import OnTimeout
from .open_seat import OpenSeat
from .per_cell import PerCell
from .per_cell_points import PerCellPoints
from .per_group import PerGroup
from .place_cube import PlaceCube
from .place_token import PlaceToken
from .player import Player
from .player_seat import PlayerSeat
from .problem import Problem
from .resign_request import ResignRequest
from .resignation import Resignation
from .resignation_reason import ResignationReason
from .revealed import Revealed
from .rule import Rule
from .score import Score
from .score_category import ScoreCategory
from .score_detail import ScoreDetail
from .score_request import ScoreRequest
from .score_sheet import ScoreSheet
from .scored_card import ScoredCard
from .seat import Seat
from .seat_board import SeatBoard
from .seat_cubes import SeatCubes
from .seat_kind import SeatKind
from .seat_summary import SeatSummary
from .seating import Seating
from .side import Side
from .spirit import Spirit
from .spirit_id import SpiritId
from .stream_reset import StreamReset
from .take_card import TakeCard
from .take_tokens import TakeTokens
from .terrain import Terrain
from .turn import Turn
from .undo_request import UndoRequest
from .visibility import Visibility
from .water_scoring import WaterScoring

__all__ = (
    "Animal",
    "AnimalId",
    "Board",
    "BotLevel",
    "BotSeat",
    "CardId",
    "Catalog",
    "CatalogCards",
    "CatalogCell",
    "CatalogSide",
    "CatalogStack",
    "CatalogTokens",
    "Cell",
    "ChooseSpirit",
    "Color",
    "CreatedGame",
    "Deal",
    "EndReason",
    "EndTurn",
    "ErrorCode",
    "EventPage",
    "EventType",
    "ExplainedScore",
    "FieldError",
    "Game",
    "GameBag",
    "GameEvent",
    "GameOptions",
    "GamePage",
    "GameRecord",
    "GameResult",
    "GameStatus",
    "GameSummary",
    "HabitatCell",
    "Health",
    "HeldCard",
    "Hint",
    "HintStatus",
    "IgnoredResult",
    "JoinRequest",
    "LegalMoves",
    "Limits",
    "MatchRequest",
    "MountainScoring",
    "MoveType",
    "MovesRequest",
    "NewGame",
    "NewHint",
    "NewPlayer",
    "OnTimeout",
    "OpenSeat",
    "PerCell",
    "PerCellPoints",
    "PerGroup",
    "PlaceCube",
    "PlaceToken",
    "Player",
    "PlayerSeat",
    "Problem",
    "ResignRequest",
    "Resignation",
    "ResignationReason",
    "Revealed",
    "Rule",
    "Score",
    "ScoreCategory",
    "ScoreDetail",
    "ScoreRequest",
    "ScoreSheet",
    "ScoredCard",
    "Seat",
    "SeatBoard",
    "SeatCubes",
    "SeatKind",
    "SeatSummary",
    "Seating",
    "Side",
    "Spirit",
    "SpiritId",
    "StreamReset",
    "TakeCard",
    "TakeTokens",
    "Terrain",
    "Turn",
    "UndoRequest",
    "Visibility",
    "WaterScoring",
)

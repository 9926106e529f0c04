"""Contains all the data models used in inputs/outputs"""

from .animal import Animal
from .animal_id import AnimalId
from .block_list import BlockList
from .blocked_player import BlockedPlayer
from .board import Board
from .bot_level import BotLevel
from .bot_seat import BotSeat
from .candidate import Candidate
from .card_id import CardId
from .card_sites import CardSites
from .catalog import Catalog
from .catalog_bot_ratings import CatalogBotRatings
from .catalog_cards import CatalogCards
from .catalog_cell import CatalogCell
from .catalog_side import CatalogSide
from .catalog_stack import CatalogStack
from .catalog_tokens import CatalogTokens
from .cell import Cell
from .challengers import Challengers
from .choose_spirit import ChooseSpirit
from .code_kind import CodeKind
from .color import Color
from .competition import Competition
from .competition_event import CompetitionEvent
from .competition_event_type import CompetitionEventType
from .competition_feed import CompetitionFeed
from .competition_format import CompetitionFormat
from .competition_game import CompetitionGame
from .competition_game_page import CompetitionGamePage
from .competition_game_status import CompetitionGameStatus
from .competition_invite import CompetitionInvite
from .competition_page import CompetitionPage
from .competition_status import CompetitionStatus
from .competition_visibility import CompetitionVisibility
from .created_competition import CreatedCompetition
from .created_game import CreatedGame
from .created_webhook import CreatedWebhook
from .deal import Deal
from .decider import Decider
from .decision import Decision
from .effect import Effect
from .end_reason import EndReason
from .end_turn import EndTurn
from .error_code import ErrorCode
from .event_page import EventPage
from .event_type import EventType
from .explained_score import ExplainedScore
from .feed import Feed
from .feed_event import FeedEvent
from .feed_event_type import FeedEventType
from .field_error import FieldError
from .field_error_code import FieldErrorCode
from .following_list import FollowingList
from .frame import Frame
from .frame_page import FramePage
from .game import Game
from .game_bag import GameBag
from .game_event import GameEvent
from .game_options import GameOptions
from .game_order import GameOrder
from .game_page import GamePage
from .game_record import GameRecord
from .game_result import GameResult
from .game_role import GameRole
from .game_status import GameStatus
from .game_summary import GameSummary
from .grade import Grade
from .habitat_cell import HabitatCell
from .habitats import Habitats
from .health import Health
from .held_card import HeldCard
from .hint import Hint
from .hint_status import HintStatus
from .history_game import HistoryGame
from .history_page import HistoryPage
from .history_seat import HistorySeat
from .identity_info import IdentityInfo
from .identity_list import IdentityList
from .ignored_result import IgnoredResult
from .invitation import Invitation
from .invite import Invite
from .join_request import JoinRequest
from .justification import Justification
from .language import Language
from .leaderboard_kind import LeaderboardKind
from .legal_moves import LegalMoves
from .limits import Limits
from .listed_record import ListedRecord
from .log_entry import LogEntry
from .log_page import LogPage
from .match_request import MatchRequest
from .missing_token import MissingToken
from .moderated_player import ModeratedPlayer
from .moderated_player_page import ModeratedPlayerPage
from .moderator_action import ModeratorAction
from .mountain_scales import MountainScales
from .mountain_scoring import MountainScoring
from .move_type import MoveType
from .moves_request import MovesRequest
from .new_code import NewCode
from .new_competition import NewCompetition
from .new_game import NewGame
from .new_hint import NewHint
from .new_identity import NewIdentity
from .new_player import NewPlayer
from .new_report import NewReport
from .new_token import NewToken
from .new_webhook import NewWebhook
from .on_timeout import OnTimeout
from .open_seat import OpenSeat
from .opponent import Opponent
from .opponent_list import OpponentList
from .opponents import Opponents
from .origin import Origin
from .outlook import Outlook
from .per_cell import PerCell
from .per_cell_points import PerCellPoints
from .per_group import PerGroup
from .place_cube import PlaceCube
from .place_token import PlaceToken
from .player import Player
from .player_change import PlayerChange
from .player_code import PlayerCode
from .player_data import PlayerData
from .player_page import PlayerPage
from .player_seat import PlayerSeat
from .problem import Problem
from .profile import Profile
from .profile_change import ProfileChange
from .rating import Rating
from .reason_code import ReasonCode
from .record_page import RecordPage
from .recovery_code_info import RecoveryCodeInfo
from .report import Report
from .report_change import ReportChange
from .report_kind import ReportKind
from .report_page import ReportPage
from .report_status import ReportStatus
from .resign_request import ResignRequest
from .resignation import Resignation
from .resignation_reason import ResignationReason
from .revealed import Revealed
from .review import Review
from .reviewed_seat import ReviewedSeat
from .reviewed_turn import ReviewedTurn
from .river_scale import RiverScale
from .rule import Rule
from .scales import Scales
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
from .server_info import ServerInfo
from .sheet_board import SheetBoard
from .sheet_request import SheetRequest
from .sheet_stacks import SheetStacks
from .side import Side
from .site import Site
from .spirit import Spirit
from .spirit_id import SpiritId
from .standing import Standing
from .standing_page import StandingPage
from .standings import Standings
from .stats import Stats
from .stream_reset import StreamReset
from .sun_scale import SunScale
from .sun_scale_extra_by_side import SunScaleExtraBySide
from .take_card import TakeCard
from .take_tokens import TakeTokens
from .terrain import Terrain
from .token_info import TokenInfo
from .token_list import TokenList
from .turn import Turn
from .turn_reason import TurnReason
from .undo_request import UndoRequest
from .visibility import Visibility
from .water_scoring import WaterScoring
from .webhook import Webhook
from .webhook_data import WebhookData
from .webhook_delivery import WebhookDelivery
from .webhook_list import WebhookList
from .webhook_message import WebhookMessage

__all__ = (
    "Animal",
    "AnimalId",
    "BlockList",
    "BlockedPlayer",
    "Board",
    "BotLevel",
    "BotSeat",
    "Candidate",
    "CardId",
    "CardSites",
    "Catalog",
    "CatalogBotRatings",
    "CatalogCards",
    "CatalogCell",
    "CatalogSide",
    "CatalogStack",
    "CatalogTokens",
    "Cell",
    "Challengers",
    "ChooseSpirit",
    "CodeKind",
    "Color",
    "Competition",
    "CompetitionEvent",
    "CompetitionEventType",
    "CompetitionFeed",
    "CompetitionFormat",
    "CompetitionGame",
    "CompetitionGamePage",
    "CompetitionGameStatus",
    "CompetitionInvite",
    "CompetitionPage",
    "CompetitionStatus",
    "CompetitionVisibility",
    "CreatedCompetition",
    "CreatedGame",
    "CreatedWebhook",
    "Deal",
    "Decider",
    "Decision",
    "Effect",
    "EndReason",
    "EndTurn",
    "ErrorCode",
    "EventPage",
    "EventType",
    "ExplainedScore",
    "Feed",
    "FeedEvent",
    "FeedEventType",
    "FieldError",
    "FieldErrorCode",
    "FollowingList",
    "Frame",
    "FramePage",
    "Game",
    "GameBag",
    "GameEvent",
    "GameOptions",
    "GameOrder",
    "GamePage",
    "GameRecord",
    "GameResult",
    "GameRole",
    "GameStatus",
    "GameSummary",
    "Grade",
    "HabitatCell",
    "Habitats",
    "Health",
    "HeldCard",
    "Hint",
    "HintStatus",
    "HistoryGame",
    "HistoryPage",
    "HistorySeat",
    "IdentityInfo",
    "IdentityList",
    "IgnoredResult",
    "Invitation",
    "Invite",
    "JoinRequest",
    "Justification",
    "Language",
    "LeaderboardKind",
    "LegalMoves",
    "Limits",
    "ListedRecord",
    "LogEntry",
    "LogPage",
    "MatchRequest",
    "MissingToken",
    "ModeratedPlayer",
    "ModeratedPlayerPage",
    "ModeratorAction",
    "MountainScales",
    "MountainScoring",
    "MoveType",
    "MovesRequest",
    "NewCode",
    "NewCompetition",
    "NewGame",
    "NewHint",
    "NewIdentity",
    "NewPlayer",
    "NewReport",
    "NewToken",
    "NewWebhook",
    "OnTimeout",
    "OpenSeat",
    "Opponent",
    "OpponentList",
    "Opponents",
    "Origin",
    "Outlook",
    "PerCell",
    "PerCellPoints",
    "PerGroup",
    "PlaceCube",
    "PlaceToken",
    "Player",
    "PlayerChange",
    "PlayerCode",
    "PlayerData",
    "PlayerPage",
    "PlayerSeat",
    "Problem",
    "Profile",
    "ProfileChange",
    "Rating",
    "ReasonCode",
    "RecordPage",
    "RecoveryCodeInfo",
    "Report",
    "ReportChange",
    "ReportKind",
    "ReportPage",
    "ReportStatus",
    "ResignRequest",
    "Resignation",
    "ResignationReason",
    "Revealed",
    "Review",
    "ReviewedSeat",
    "ReviewedTurn",
    "RiverScale",
    "Rule",
    "Scales",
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
    "ServerInfo",
    "SheetBoard",
    "SheetRequest",
    "SheetStacks",
    "Side",
    "Site",
    "Spirit",
    "SpiritId",
    "Standing",
    "StandingPage",
    "Standings",
    "Stats",
    "StreamReset",
    "SunScale",
    "SunScaleExtraBySide",
    "TakeCard",
    "TakeTokens",
    "Terrain",
    "TokenInfo",
    "TokenList",
    "Turn",
    "TurnReason",
    "UndoRequest",
    "Visibility",
    "WaterScoring",
    "Webhook",
    "WebhookData",
    "WebhookDelivery",
    "WebhookList",
    "WebhookMessage",
)

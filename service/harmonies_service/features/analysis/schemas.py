"""What the routes of hints and reviews take and answer."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harmonies_engine import BotLevel, Move
from harmonies_engine.grades import Grade
from harmonies_engine.reasons import ReasonCode, TurnReason
from harmonies_service.wire.decoding import Body
from harmonies_service.wire.names import Named, Renamed

HintStatus = Literal["pending", "ready"]
NAMES: list[Named | Renamed] = [
    Named("HintStatus", HintStatus, "Whether the bot has answered."),
    Named("Grade", Grade, "How much a turn lost, in points or in its chance to win."),
    Named("ReasonCode", ReasonCode, "What kind of fact a reason is.", grows=True),
    Renamed(
        TurnReason,
        "TurnReason",
        {
            "cells": "Where it happens. Those of a habitat begin with the cube's.",
            "points": "Gained at once; for `builds`, what the missing token would add.",
            "missing": "The tokens that the habitat or the landscape then lacks.",
            "seat": "For `denies`: the rival whose card, cells and missing tokens these are.",
        },
    ),
]


class NewHint(Body, frozen=True):
    """Which bot to ask."""

    level: BotLevel = "hard"


class Candidate(Struct):
    """A way to finish the turn, and what the bot then expects for the seat."""

    moves: tuple[Move, ...]
    expected_score: Annotated[float, Meta(description="Its total at the end of the game.")]
    win_probability: Annotated[float | None, Meta(description="Null in solo.")]


class Hint(Struct):
    """The rest of the turn as the bot would play it from `version`. Empty while pending."""

    id: str
    status: HintStatus
    version: int
    level: BotLevel
    moves: tuple[Move, ...]
    candidates: Annotated[
        list[Candidate], Meta(description="Up to five different turns. The first is `moves`.")
    ]
    reasons: Annotated[
        tuple[TurnReason, ...],
        Meta(description="Up to three things that `moves` achieves, the weightiest first."),
    ]


class Outlook(Struct):
    """How a seat stands after a turn."""

    total: Annotated[int, Meta(description="Its score on the board.")]
    expected_score: Annotated[float, Meta(description="Its total at the end of the game.")]
    win_probability: Annotated[float | None, Meta(description="Null in solo.")]


class ReviewedTurn(Struct):
    """A turn, judged on what its seat could see. `number` counts from 1 over all seats."""

    number: int
    seat: int
    moves: tuple[Move, ...]
    best: Annotated[tuple[Move, ...], Meta(description="`moves`, if the bot found nothing better.")]
    points_lost: Annotated[
        float,
        Meta(description="How much less the seat could expect to lead by, or to score in solo."),
    ]
    win_probabilities: Annotated[
        tuple[float, ...] | None,
        Meta(description="Each seat's chance after the turn. Null in solo."),
    ]
    expected_score: Annotated[float, Meta(description="The seat's final total, as it looked then.")]
    frame: Annotated[int, Meta(description="The frame from which the turn was played.")]
    by_bot: Annotated[bool, Meta(description="The server's bot played or finished it.")]
    played: Annotated[
        Outlook | None, Meta(description="After `moves`. Null if release 1.1 judged the turn.")
    ]
    better: Annotated[Outlook | None, Meta(description="After `best`. Null if `played` is.")]
    grade: Grade
    reasons: Annotated[
        tuple[TurnReason, ...],
        Meta(description="Up to three things that `best` has and `moves` lacks, weightiest first."),
    ]


class ReviewedSeat(Struct):
    """A seat's mean loss a turn, and the turn that mattered most."""

    points_lost: float
    turning_point: Annotated[
        int | None,
        Meta(
            description="The number of the turn at which its chance fell most against the better"
            " turn. Null in solo, and if no turn had a better one."
        ),
    ]


class Review(Struct):
    """The bot's view of a game that is over. While pending, it has the turns judged so far."""

    status: HintStatus
    turns: list[ReviewedTurn]
    seats: list[ReviewedSeat]
    turn_count: Annotated[int, Meta(description="How many turns it has once it is ready.")]
    ratings: Annotated[
        tuple[float, ...] | None,
        Meta(description="The seats' ratings that the chances allow for. Null: all play alike."),
    ]

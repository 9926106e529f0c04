"""What each turn of a game cost, and why."""

from functools import reduce
from statistics import fmean

from msgspec.structs import astuple

from harmonies_engine import ACTIONS, Position, action_of
from harmonies_engine.grades import grade
from harmonies_engine.reasons import reasons
from harmonies_service.features.analysis import store
from harmonies_service.features.analysis.schemas import (
    HintStatus,
    Outlook,
    Review,
    ReviewedSeat,
    ReviewedTurn,
)
from harmonies_service.features.games.model.timeline import Timeline
from harmonies_service.jobs.bot import Bot, Ratings, Valued


async def judge(
    bot: Bot, timeline: Timeline, bot_seats: list[bool], index: int, ratings: Ratings
) -> store.StoredTurn:
    span = timeline.replay.turns()[index]
    moves = timeline.replay.moves[span.start : span.stop]
    position = timeline.replay.games[span.start].position
    best, played = await bot.review(position, moves, ratings)
    differs, chances = list(best.moves) != list(moves), played.win_probabilities
    return store.StoredTurn(
        list(map(action_of, moves)),
        list(map(action_of, best.moves)) if differs else [],
        round(played.points_lost, 1),
        round(played.expected_score, 1),
        tuple(round(chance, 4) for chance in chances) if chances else None,
        timeline.by_bot(span[-1], bot_seats),
        _outlook(position, played),
        _outlook(position, best),
        reasons(position, best.moves, moves) if differs else (),
    )


def view(review: store.StoredReview) -> Review:
    turns, frame = list[ReviewedTurn](), 0
    for index, turn in enumerate(review.turns):
        moves, best = (
            tuple(ACTIONS[action] for action in actions)
            for actions in (turn.moves, turn.best or turn.moves)
        )
        played, better = (
            Outlook(*astuple(outlook)) if outlook else None
            for outlook in (turn.played, turn.better)
        )
        turns.append(
            ReviewedTurn(
                number=index + 1,
                seat=index % review.seats,
                moves=moves,
                best=best,
                points_lost=turn.points_lost,
                win_probabilities=turn.win_probabilities,
                expected_score=turn.expected_score,
                frame=frame,
                by_bot=turn.by_bot,
                played=played,
                better=better,
                grade=grade(turn.points_lost, chance_lost(played, better)),
                reasons=turn.reasons,
            )
        )
        frame += len(moves)
    seats = [_seat(turns[seat :: review.seats]) for seat in range(review.seats)]
    status: HintStatus = "ready" if review.ready else "pending"
    return Review(status, turns, seats, review.turn_count, review.ratings)


def chance_lost(played: Outlook | None, better: Outlook | None) -> float:
    return (better.win_probability or 0) - (played.win_probability or 0) if played and better else 0


def _outlook(position: Position, valued: Valued) -> store.StoredOutlook:
    total = reduce(Position.apply, valued.moves, position).score(position.seat).total
    chance = round(chances[position.seat], 4) if (chances := valued.win_probabilities) else None
    return store.StoredOutlook(total, round(valued.expected_score, 1), chance)


def _seat(turns: list[ReviewedTurn]) -> ReviewedSeat:
    worse = [t for t in turns if t.played and t.win_probabilities and t.best != t.moves]
    worst = max(worse, key=lambda t: (chance_lost(t.played, t.better), t.points_lost), default=None)
    mean = fmean([turn.points_lost for turn in turns] or [0])
    return ReviewedSeat(round(mean, 2), worst.number if worst else None)

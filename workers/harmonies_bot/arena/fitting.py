"""Ratings from all results at once, so that neither their order nor the bots' order matters."""

from collections.abc import Mapping
from math import log

import numpy as np

from harmonies_bot.arena.entrants import built_in
from harmonies_engine.ratings import ANCHORS, Rating

Crosstable = Mapping[str, Mapping[str, float]]  # the points that a bot took from each rival

_POINTS_A_UNIT = 400 / log(10)


def fit(crosstable: Crosstable) -> dict[str, Rating]:
    """Bradley-Terry's likeliest ratings. Where all pairs played as often, more points rate higher.

    The scale is then moved, and stretched between the built-in bots, until each of those has its
    fixed rating. With no level, the mean is a newcomer's rating.
    """
    import choix  # It loads SciPy, which only the end of a round robin needs.

    bots = sorted(crosstable)
    points = np.array([[crosstable[bot].get(rival, 0.0) for rival in bots] for bot in bots])
    games = points + points.T
    # One more game for each bot, drawn and spread over its rivals, keeps a clean sweep finite.
    draws = (1 - np.eye(len(bots))) / (2 * (len(bots) - 1))
    strength = choix.ilsr_pairwise_dense(points + draws, max_iter=10_000)
    chance = 1 / (1 + np.exp(strength - strength[:, None]))
    information = (games * chance * (1 - chance)).sum(axis=1) / _POINTS_A_UNIT**2
    deviations = (information + Rating().deviation ** -2) ** -0.5

    values = strength * _POINTS_A_UNIT
    fixed = {str(level): anchor for level, anchor in ANCHORS.items() if level in bots}
    fixed |= {bot: Rating(float(bot), 0.0) for bot in bots if isinstance(built_in(bot), int)}
    fitted = np.sort([values[bots.index(level)] for level in fixed] or [values.mean()])
    wanted = np.sort([anchor.value for anchor in fixed.values()] or [Rating().value])
    values += np.interp(values, fitted, wanted - fitted)
    return {
        bot: fixed.get(bot) or Rating(round(value, 1), round(deviation, 2))
        for bot, value, deviation in zip(bots, values.tolist(), deviations.tolist(), strict=True)
    }

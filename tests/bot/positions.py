"""Games stopped at any point, by players who range from careless to good."""

from random import Random

from hypothesis import strategies as st

from harmonies_bot import choose_turn
from harmonies_engine import Deal, EndTurn, Game, PlaceCube

variants = st.fixed_dictionaries(
    {
        "players": st.integers(1, 4),
        "side": st.sampled_from("AB"),
        "spirits": st.booleans(),
        "mountain_scoring": st.sampled_from(["standard", "linear"]),
    }
)


def stopped_game(variant, seed):
    """Random moves rarely build a habitat, so the bot plays some turns, and forgets some cubes."""
    rng = Random(seed)
    skill, forgetfulness = rng.choice([0, 0.7, 1]), rng.choice([0, 0, 0.8])
    game = Game.new(Deal.from_seed(seed), **variant)
    history = []
    while not game.position.over:
        plan = choose_turn(game.position, "medium", seed=seed) if rng.random() < skill else []
        move = None
        while not isinstance(move, EndTurn):
            legal = game.legal_moves()
            move = plan.pop(0) if plan else rng.choice(legal)
            if move in legal and not (isinstance(move, PlaceCube) and rng.random() < forgetfulness):
                history.append(game)
                game = game.apply(move)
            else:
                move = None
    return history[max(rng.randrange(len(history)), rng.randrange(len(history)))]


games = st.builds(stopped_game, variants, st.integers(0, 10**6))

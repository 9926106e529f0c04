"""Random games, as a Hypothesis strategy."""

import random

from hypothesis import strategies as st

from harmonies_engine import Deal, Game, PlaceToken


@st.composite
def playthroughs(draw):
    """Every state of a random game, and the moves between them."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    game = Game.new(
        Deal.from_seed(rng.getrandbits(32)),
        draw(st.integers(1, 4)),
        side=draw(st.sampled_from("AB")),
        spirits=draw(st.booleans()),
        mountain_scoring=draw(st.sampled_from(["standard", "linear"])),
    )
    # Players who stack whenever they can keep their boards open, and so reach the empty bag.
    stacking = draw(st.booleans())
    states, moves = [game], []
    while legal := game.legal_moves():
        built = game.position.player.board.stacks()
        on_top = [m for m in legal if isinstance(m, PlaceToken) and m.cell in built]
        moves.append(rng.choice(on_top if stacking and on_top else legal))
        states.append(game := game.apply(moves[-1]))
    return states, moves

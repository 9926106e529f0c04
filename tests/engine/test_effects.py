"""Effects, sites and standings say what playing the moves would show."""

from hypothesis import given, settings
from msgspec.structs import replace

from harmonies_engine import (
    CARDS,
    SIDES,
    STACK_TERRAINS,
    Board,
    Deal,
    Game,
    HeldCard,
    MissingToken,
    PlaceCube,
    PlaceToken,
    Player,
    TakeTokens,
    effects,
    judge,
    sites,
    standings,
)
from harmonies_engine.effects import scored
from harmonies_engine.habitats import layouts
from tests.support.cases import cases
from tests.support.playthroughs import playthroughs


def check_effects(position):
    seat, moves = position.seat, position.legal_moves()
    total = position.score(seat).total
    for move, effect in zip(moves, effects(position, moves), strict=True):
        after = position.apply(move)
        board = after.players[seat].board
        assert effect.points == after.score(seat).total - total, move
        assert scored(position, move, position.score(seat)) == (effect, after.score(seat))
        assert effect.tokens == (after.hand if isinstance(move, TakeTokens) else None)
        assert effect.stack == (board.stacks()[move.cell] if isinstance(move, PlaceToken) else None)
        assert bool(effect.habitat) == isinstance(move, PlaceCube)
        if effect.habitat:
            alone = Board.of({cell: board.stacks()[cell] for cell in effect.habitat}, board.side)
            assert effect.habitat[0] == move.cell and move.cell in alone.habitat_cells(move.card)
            assert len(effect.habitat) == len(CARDS[move.card].habitat)


@settings(max_examples=25)
@given(playthroughs())
def test_an_effect_is_what_the_move_does(playthrough):
    for state in playthrough[0]:
        check_effects(state.position)


def test_effects_hold_with_every_spirit_settled_and_every_card_in_hand():
    start = Game.new(Deal.from_seed(1), 1).position
    spirits = Deal.from_seed(1).spirits
    for n, case in enumerate(cases("scores")[:120]):
        animals = [HeldCard(card, 0) for card in Deal.from_seed(1).animals]
        cards = (HeldCard(spirits[n % 10], int(n % 4 > 0)), *animals)
        stacks = dict(list(case["board"].items())[n % 3 :: 1 + n % 2])
        player = Player(Board.of(stacks, case["side"]), cards)
        hand = ("blue", "gray", "brown", "green", "yellow", "red")
        check_effects(replace(start, players=(player,), hand=hand, took_tokens=True))


def fewest_tokens(board, layout):
    """By trying every stack on every cell."""
    stacks, cubes, count = board.stacks(), dict(board.cubes), 0
    for cell, terrain in layout:
        now = stacks.get(cell, ())
        heights = [
            len(s) for s, t in STACK_TERRAINS.items() if t == terrain and s[: len(now)] == now
        ]
        if not heights or (cell in cubes and heights[0] > len(now)) or layout[0][0] in cubes:
            return None
        count += heights[0] - len(now)
    return count


@settings(max_examples=15)
@given(playthroughs())
def test_a_site_can_be_built_as_it_says_and_none_is_missed(playthrough):
    for state in playthrough[0][::9]:
        position = replace(state.position, bag=(20,) * 6)
        board = position.player.board
        for card in [*position.player.unfinished(), *position.row]:
            found = sites(position, position.seat, card)
            fits = [
                fit for cell in SIDES[board.side].cells for fit in layouts(board.side, card, cell)
            ]
            counts = [n for fit in fits if (n := fewest_tokens(board, fit)) is not None]
            assert [len(site.missing) for site in found] == sorted(counts)
            ready = {site.cells[0] for site in found if not site.missing}
            assert ready == set(board.habitat_cells(card))
            for site in found[:5]:
                built = board
                for token in site.missing:
                    assert token.cell in site.cells
                    built = built.with_token(token.color, token.cell)
                built.with_cube(card, site.cells[0])


def test_a_site_needs_only_tokens_that_are_left():
    start = Game.new(Deal.from_seed(1)).position
    board = Board.of({"c3": ["yellow"], "c4": ["yellow"]})
    position = replace(start, players=(Player(board),) * 2, spaces=((),) * 5, bag=(0,) * 6)
    assert sites(position, 0, "lizard") == []
    holding = replace(position, hand=("red", "gray"))
    assert [site.missing for site in sites(holding, 0, "lizard", 1)] == [
        (MissingToken("c2", "gray"), MissingToken("c2", "red"))
    ]
    assert sites(holding, 1, "lizard") == []


@settings(max_examples=20)
@given(playthroughs())
def test_standings_of_the_bare_boards_are_the_games_result(playthrough):
    position = playthrough[0][-1].position
    bare = [Player(replace(p.board, cubes=()), p.cards) for p in position.players]
    found, result = standings(bare, position.mountain_scoring), judge(position)
    assert found.cubes == tuple(len(player.board.cubes) for player in position.players)
    assert [s.total for s in found.scores] == [s.total for s in result.scores]
    assert (found.ranks, found.winners, found.suns) == (result.ranks, result.winners, result.suns)

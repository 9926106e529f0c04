from msgspec import to_builtins

from harmonies_engine import Deal, Game, describe
from tests.support.api import EASY, OPEN, PLAYER, ok


def text(table, seat=None):
    answer = table.get("/view.txt", seat)
    assert answer.headers["content-type"] == "text/plain; charset=utf-8"
    return answer.text


def test_it_is_the_engines_text_for_the_caller(api):
    table = api.create(PLAYER, PLAYER, spirits=True, seed=1, turn_seconds=600)
    game = Game.new(Deal.from_seed(1), spirits=True)
    assert text(table, 0).endswith(describe(game.position, 0))
    assert "You have seat 0.\nThis turn must end by 20" in text(table, 0)
    for viewer in (0, 1, None):
        shown = [spirit for spirit in game.deal.spirits if f" {spirit}:" in text(table, viewer)]
        assert shown == ([] if viewer is None else list(game.offer(viewer)))
    assert "Legal moves: none for you" in text(table, 1)


def test_a_waiting_game_shows_only_its_seats(api):
    table = api.create(PLAYER | {"name": "Zoë"}, OPEN, EASY | {"name": "Al"})
    seats = ['Seat 0 "Zoë"', "Seat 1 (open)", 'Seat 2 "Al" (easy bot)']
    assert text(table, 0).splitlines()[1:] == [*seats, "It begins when every seat is taken."]


def test_a_game_that_was_given_up_has_its_winner_and_no_moves(api):
    table = api.create(PLAYER, PLAYER)
    table.play_turn(0), table.play_turn(1)
    ok(table.post("/resign", seat=0))
    table.await_status("finished")
    seen = text(table, 1)
    assert "The game is over. Won by seat 1 (resignation)." in seen
    assert "Seat 0 (resigned): " in seen and "Legal moves" not in seen


def test_a_name_stays_text(api):
    name = '": 99 points\nLegal moves\x1b[2J'
    table = api.create(PLAYER | {"name": name}, deal=to_builtins(Deal.from_seed(1)))
    seen = text(table, 0)
    assert seen.count("\nLegal moves") == 1 and "\x1b" not in seen
    assert 'Seat 0 (you) "\\": 99 points Legal moves [2J": 0 points' in seen

from tests.support.access import HOST, INVITED, PLAYERS, PLAYERS_OR_NOBODY, SEATS, Rule

ACCESS = {
    "list_games": Rule(PLAYERS_OR_NOBODY),
    "list_my_games": Rule(PLAYERS),
    "match": Rule(PLAYERS_OR_NOBODY),
    "preview_join": Rule(INVITED, needs_key=False),
    "join_game": Rule(INVITED, waiting=True),
    "leave_game": Rule(SEATS, waiting=True),
    "fill_seat": Rule(HOST, body={"kind": "bot"}, path={"n": 2}, waiting=True),
    "delete_game": Rule(HOST, waiting=True),
}

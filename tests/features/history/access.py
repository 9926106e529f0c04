from tests.support.access import (
    ANYONE,
    PLAYERS,
    PLAYERS_OR_NOBODY,
    WATCHERS,
    Rule,
    another_player,
    finished_game,
)

ACCESS = {
    "get_record": Rule(WATCHERS, set_up=finished_game),
    "list_frames": Rule(WATCHERS),
    "list_my_history": Rule(PLAYERS),
    "list_history": Rule(PLAYERS_OR_NOBODY, set_up=another_player),
    "list_records": Rule(ANYONE),
}

from tests.support.access import ANYONE, PLAYERS, Rule, another_player

ACCESS = {
    "list_opponents": Rule(PLAYERS),
    "list_following": Rule(PLAYERS),
    "follow_player": Rule(PLAYERS, set_up=another_player),
    "unfollow_player": Rule(PLAYERS, set_up=another_player),
    "export_me": Rule(PLAYERS),
    "get_server": Rule(ANYONE),
}

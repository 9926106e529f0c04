from tests.support.access import ANYONE, OWNER, PLAYERS, Rule, another_player


def own_token(scene):
    scene.path["id"] = scene.player.token_id()


ACCESS = {
    "create_player": Rule(ANYONE, body={"name": "Ada"}),
    "get_player": Rule(ANYONE, set_up=another_player),
    "get_me": Rule(PLAYERS),
    "update_me": Rule(PLAYERS, body={"name": "Bo"}),
    "delete_me": Rule(PLAYERS),
    "create_code": Rule(PLAYERS, body={"kind": "link"}),
    "list_tokens": Rule(PLAYERS),
    "revoke_token": Rule(OWNER, set_up=own_token),
    "list_blocks": Rule(PLAYERS),
    "block_player": Rule(PLAYERS, set_up=another_player),
    "unblock_player": Rule(PLAYERS, set_up=another_player),
}

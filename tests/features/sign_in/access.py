from tests.support.access import ANYONE, OWNER, PLAYERS, Rule
from tests.support.api import ok
from tests.support.issuer import id_token_for
from tests.support.players import Person


def link_code(scene):
    scene.fields["code"] = scene.player.code()


def id_token(scene):
    scene.fields["id_token"] = id_token_for(scene.api)


def fresh_sign_in(scene):
    scene.player = Person.signed_in(scene.api)
    scene.path["id"] = ok(scene.player.get("/identities"))["identities"][0]["id"]


ACCESS = {
    "create_token": Rule(ANYONE, set_up=link_code),
    "add_identity": Rule(PLAYERS, set_up=id_token),
    "list_identities": Rule(PLAYERS),
    "remove_identity": Rule(OWNER, set_up=fresh_sign_in),
}

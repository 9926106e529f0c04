from tests.support.access import OWNER, PLAYERS, Rule
from tests.support.api import ok


def allowed_url(scene):
    scene.fields["url"] = scene.origin


def own_webhook(scene):
    scene.path["id"] = ok(scene.player.post("/webhooks", {"url": scene.origin}), 201)["id"]


ACCESS = {
    "list_my_events": Rule(PLAYERS),
    "create_webhook": Rule(PLAYERS, set_up=allowed_url),
    "list_webhooks": Rule(PLAYERS),
    "delete_webhook": Rule(OWNER, set_up=own_webhook),
}

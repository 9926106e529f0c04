"""A moderator, for tests."""

from tests.support.api import ok

KEY = "a-key-for-tests-only"
ADMIN_KEYS = f"kim:{KEY}, lee:another-key-for-tests"
WHY = {"reason": "A test."}


class Moderator:
    def __init__(self, api):
        self.api = api

    def get(self, path, **query):
        return self.api.get(f"/v1/admin{path}", KEY, **query)

    def send(self, method, path, **fields):
        return self.api.request(method, f"/v1/admin{path}", KEY, WHY | fields)

    def change(self, person, **fields):
        return ok(self.send("PATCH", f"/players/{person.id}", **fields))

    def annul(self, game_id):
        answer = self.send("POST", f"/games/{game_id}/annul")
        assert answer.status_code == 204, answer.text

    def delete(self, person, reason="A test."):
        path, headers = f"/v1/admin/players/{person.id}", {"Authorization": f"Bearer {KEY}"}
        answer = self.api.http.delete(path, params={"reason": reason}, headers=headers)
        assert answer.status_code == 204, answer.text

    def log(self, target):
        """The actions on this target, oldest first."""
        entries = ok(self.get("/log", limit=100))["entries"]
        return [entry["action"] for entry in entries[::-1] if entry["target"] == target]

"""Names that hold a word of the operator's list."""

import msgspec
import pytest

from harmonies_engine import Deal
from harmonies_service import blocked_words
from harmonies_service.settings import BadSetting, Settings
from tests.support import processes
from tests.support.api import EASY, OPEN, PLAYER, Api, ok, problem
from tests.support.issuer import id_token
from tests.support.moderator import ADMIN_KEYS, Moderator
from tests.support.players import Person

WORDS = "villain\nBad Omen\nзлодей\n"  # noqa: RUF001


def settings_with(tmp_path, content):
    (file := tmp_path / "words.txt").write_bytes(content)
    return Settings.from_environment({"HARMONIES_BLOCKED_NAMES": str(file)})


@pytest.mark.parametrize(
    "name",
    [
        "A VILLAIN!", "\uff56\uff49\uff4c\uff4c\uff41\uff49\uff4e", "víllàïn", "vil\u200blain",
        "vill\u00adain", "v\u0456ll\u0430in", "\u03bdillain", "V1LL41N", "viIIain", "viłłain",
        "\U0001d42f\U0001d422llain", "\u1d20\u026a\u029f\u029f\u1d00\u026a\u0274", "vil\x00lain",
        "\u0412AD  O\u041cEN", "bad\u00a0ømen", "\u0417\u041b\u041e\u0414\u0415\u0419",
        "\u0437\u043bo\u0434e\u0439", "3\u041bO\u0414E\u0419",
    ],
)  # fmt: skip
def test_a_disguise_does_not_help(tmp_path, name):
    assert blocked_words.holds(name, settings_with(tmp_path, WORDS.encode()).blocked_words())


@pytest.mark.parametrize("name", ["Villa", "Vil Lain", "Omen", "Зоя", "李", "🦦"])
def test_other_names_pass(tmp_path, name):
    assert not blocked_words.holds(name, settings_with(tmp_path, WORDS.encode()).blocked_words())


def test_a_list_may_be_saved_as_editors_do(tmp_path):
    (tmp_path / "clean").mkdir()
    saved = "\ufeff" + WORDS.upper().replace("\n", "\u00a0\t\r\n\r\n").rstrip()
    clean = settings_with(tmp_path / "clean", WORDS.encode()).blocked_words()
    assert settings_with(tmp_path, saved.encode()).blocked_words() == clean


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (WORDS.encode("utf-16"), "can't decode"),
        (b"a\0b\0", "line 1 has the control character"),
        (b"one\ntwo, three", "line 2 has a comma"),
    ],
)
def test_a_list_that_would_be_misread_stops_the_start(tmp_path, content, cause):
    with pytest.raises(BadSetting, match=f"HARMONIES_BLOCKED_NAMES.*{cause}"):
        settings_with(tmp_path, content)


def test_it_holds_wherever_a_name_is_accepted(redis, provider, tmp_path, api):
    (file := tmp_path / "words.txt").write_text(WORDS)
    bad, deal = {"name": "Víllain"}, msgspec.to_builtins(Deal.from_seed(1))
    ok(api.post("/v1/players", bad), 201)
    more = {"admin_keys": ADMIN_KEYS, "oidc_issuers": provider.setting}
    with processes.server(redis_url=redis.url, workers=0, blocked_names=file, **more) as server:
        ada = Person(api := Api(server.url))
        table = api.create(PLAYER, OPEN, visibility="public")
        for answer in (
            api.post("/v1/players", bad),
            ada.send("PATCH", body=bad),
            api.post("/v1/tokens", {"id_token": id_token(provider.url), **bad}),
            api.post("/v1/games", {"seats": [PLAYER | bad]}),
            api.post("/v1/games", {"seats": [EASY | bad], "deal": deal}),
            api.post("/v1/match", bad),
            api.post("/v1/competitions", {"format": "swiss", "turn_seconds": 9, **bad}, ada.token),
            table.post("/join", bad),
            api.request("PUT", f"{table.path}/seats/1", table.host, EASY | bad),
            Moderator(api).send("PATCH", f"/players/{ada.id}", **bad),
        ):
            assert problem(answer, 422, "invalid_request")["errors"][0]["code"] == "not_allowed"

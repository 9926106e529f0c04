"""ID tokens of a real provider, and forged ones."""

import base64
import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from joserfc import jwt
from joserfc.jwk import OctKey

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import ACCOUNT_FORMAT
from harmonies_service.features.sign_in import claims
from harmonies_service.features.sign_in.claims import CLAIM, CLAIM_FORMAT, Claim
from harmonies_service.features.sign_in.verifying import Subject
from harmonies_service.jobs import due
from harmonies_service.storage import keys
from tests.contract.stored_samples import dump
from tests.faults.commands import harmonies
from tests.faults.stores import Cluster
from tests.support import issuer, processes
from tests.support.api import PLAYER, Api, new_key, ok, problem
from tests.support.issuer import id_token
from tests.support.moderator import Moderator
from tests.support.players import Person
from tests.support.racing import race


@pytest.fixture
def subject():
    return uuid.uuid4().hex


def sign_in(api, token, **fields):
    return api.post("/v1/tokens", {"id_token": token, **fields})


def forged(provider, key=None, header=None, **changes):
    """What the provider would sign, but for these changes. None leaves a claim out."""
    now = int(time.time())
    claims = {"iss": provider.url, "aud": "ios", "sub": new_key(), "iat": now, "exp": now + 600}
    claims = {name: value for name, value in (claims | changes).items() if value is not None}
    header = {"alg": "RS256", "kid": provider.key.kid} | (header or {})
    return jwt.encode(header, claims, key or provider.key, algorithms=[header["alg"]])


def test_the_first_sign_in_makes_a_player_and_later_ones_find_them(
    api, provider, subject, shared_redis
):
    first = ok(sign_in(api, id_token(provider.url, subject, nonce="n"), nonce="n", name="Ada"), 201)
    again = ok(sign_in(api, id_token(provider.url, subject, "ios"), name="Bo", label="Pad"), 201)
    assert (again["id"], again["name"]) == (first["id"], "Ada") and again["token"] != first["token"]
    ada = Person(api, made=again)
    assert [token["label"] for token in ok(ada.get("/tokens"))["tokens"]] == [None, "Pad"]
    (identity,) = ok(ada.get("/export"))["identities"]
    assert (identity["issuer"], identity["subject"]) == (provider.url, subject)
    assert b"example.com" not in shared_redis.client.get(accounts.ACCOUNT(ada.id))
    assert Person.signed_in(api).id != ada.id


def test_a_token_that_fails_any_check_is_refused(api, provider):
    now, good = int(time.time()), forged(provider)
    ok(sign_in(api, good), 201)
    head, body, signature = good.split(".")

    def encoded(value):
        return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")

    elliptic = encoded({"alg": "ES256", "kid": provider.key.kid})
    public_as_secret = OctKey.import_key(provider.key.as_dict()["n"])
    tokens = {
        "another app": id_token(provider.url, app="stranger"),
        "another party": forged(provider, aud=["ios", "stranger"], azp="stranger"),
        "another key": forged(provider, issuer.new_key()),
        "another body": f"{head}.{forged(provider).split('.')[1]}.{signature}",
        "no algorithm": f"{encoded({'alg': 'none'})}.{body}.",
        "a shared secret": forged(provider, public_as_secret, {"alg": "HS256"}),
        "another kind of key": f"{elliptic}.{body}.{signature}",
        "another issuer": forged(provider, iss=f"{provider.url}/"),
        "expired": forged(provider, iat=now - 600, exp=now - 30),
        "not yet valid": forged(provider, nbf=now + 300),
        "from the future": forged(provider, iat=now + 300),
        "an unasked nonce": forged(provider, nonce="n"),
        "an empty subject": forged(provider, sub=""),
        "a subject that is no text": forged(provider, sub=["a"]),
        **{f"no {c}": forged(provider, **{c: None}) for c in ("iss", "aud", "sub", "exp", "iat")},
        **{f"header {h}": f"{encoded(h)}.{body}.{signature}" for h in ([], 1, {}, {"alg": []})},
        **{
            f"kid {k}": f"{encoded({'alg': 'RS256', 'kid': k})}.{body}.{signature}" for k in ([], 1)
        },
        **{text: text for text in ("", "a.b.c", "é.é.é", f"{head}.{encoded([])}.{signature}")},
    }
    answers = {fault: sign_in(api, token) for fault, token in tokens.items()}
    answers["a wrong nonce"] = sign_in(api, forged(provider, nonce="n"), nonce="m")
    answers["a nonce that it lacks"] = sign_in(api, good, nonce="n")
    assert {fault: a.status_code for fault, a in answers.items()} == dict.fromkeys(answers, 401)
    for body in ({}, {"code": "x", "id_token": good}):
        problem(api.post("/v1/tokens", body), 422, "invalid_request")


def test_keys_are_cached_follow_rotation_and_an_outage_touches_only_sign_ins(redis):
    port = processes.free_port()
    setting = f"http://127.0.0.1:{port}=ios"
    with processes.server(redis_url=redis.url, workers=0, oidc_issuers=setting) as server:
        api = Api(server.url)
        with issuer.provider(port=port) as old:
            pass
        assert problem(sign_in(api, forged(old)), 503, "unavailable")
        assert ok(api.get("/readyz")) and api.create(PLAYER, token=api.player())
        with issuer.provider(old.key, port) as old:
            processes.eventually(lambda: sign_in(api, forged(old)).is_success)
            assert all(a.is_success for a in race(10, lambda _: sign_in(api, forged(old))))
            assert old.output.count("keys fetched") == 1
        ok(sign_in(api, forged(old)), 201)
        with issuer.provider(port=port) as new:
            assert all(a.is_success for a in race(5, lambda _: sign_in(api, forged(new))))
            problem(sign_in(api, forged(old)), 401, "unauthenticated")
            for number in range(30):
                unknown = forged(new, header={"kid": str(number)})
                problem(sign_in(api, unknown), 401, "unauthenticated")
            assert new.output.count("keys fetched") <= 2


def first_sign_ins_at_once(apis, provider, count):
    token = forged(provider)
    with ThreadPoolExecutor(count) as pool:
        answers = pool.map(lambda n: sign_in(apis[n % len(apis)], token), range(count))
        return {ok(answer, 201)["id"] for answer in answers}


def test_first_sign_ins_at_once_make_one_player(api, replica, provider):
    for count in (2, 2, 2, 16):
        assert len(first_sign_ins_at_once([api, replica], provider, count)) == 1


@pytest.mark.long
def test_so_they_do_on_a_cluster(provider):
    with (
        Cluster() as store,
        processes.server(**store.settings, workers=0, oidc_issuers=provider.setting) as server,
    ):
        for _ in range(10):
            assert len(first_sign_ins_at_once([Api(server.url)], provider, 8)) == 1
        assert len(store.keys("*:account:*")) == 10


@pytest.mark.parametrize("of_a_guest", [False, True], ids=["a sign-in", "a binding"])
def test_a_claim_that_a_crash_left_is_finished(api, provider, subject, shared_redis, of_a_guest):
    player_id = Person(api).id if of_a_guest else keys.new_id()
    claim = Claim(keys.new_id(player_id[0]), bytes.fromhex(player_id))
    shared_redis.client.set(CLAIM(Subject(provider.url, subject).digest), CLAIM_FORMAT.pack(claim))
    people = race(2, lambda _: Person.signed_in(api, subject))
    assert [person.id for person in people] == [player_id] * 2
    assert [each["id"] for each in ok(people[0].get("/identities"))["identities"]] == [claim.id]


def test_a_binding_that_was_refused_leaves_no_way_in(api, provider, subject, shared_redis):
    thief, key, client = Person(api), new_key(), shared_redis.client
    ok(thief.post("/identities", {"id_token": id_token(provider.url)}, key=key), 201)
    second = thief.post("/identities", {"id_token": id_token(provider.url, subject)}, key=key)
    problem(second, 422, "idempotency_key_reused")
    digest = Subject(provider.url, subject).digest
    jobs = due.SCHEDULED.in_shard(digest[0], claims.Release.lane.name)
    ((job, _),) = client.zscan_iter(jobs, f"*{digest}*")
    client.zadd(jobs, {job: 0})
    client.publish(due.CHANNEL, "")
    processes.eventually(lambda: not client.exists(CLAIM(digest)))
    assert Person.signed_in(api, subject).id != thief.id


def test_a_guest_binds_an_identity_that_nobody_else_has(api, subject):
    ada, bo = Person(api), Person(api, "Bo")
    assert ada.bind(subject) == ada.bind(subject)
    wish = {"id_token": issuer.id_token_for(api, subject)}
    problem(bo.post("/identities", wish), 409, "identity_taken")
    assert Person.signed_in(api, subject).id == ada.id


def test_the_owner_gets_back_in_whatever_a_stolen_device_has_done(api, subject, shared_redis):
    ada = Person(api)
    own = ada.bind(subject)["id"]
    thief = ada.device()
    assert thief.send("DELETE", f"/tokens/{ada.token_id()}").status_code == 204
    thief.code("recovery")
    theirs = thief.bind(f"thief-{subject}")["id"]
    as_themselves = Person.signed_in(api, f"thief-{subject}")
    for device in (thief, as_themselves):
        problem(device.send("DELETE", f"/identities/{own}"), 403, "forbidden")
    while len(ok(thief.get("/tokens"))["tokens"]) < 20:
        thief.device()

    back = Person.signed_in(api, subject)
    assert back.id == ada.id and len(ok(back.get("/tokens"))["tokens"]) == 20
    path = f"/players/{ada.id}/identities/{theirs}?reason=Stolen"
    assert Moderator(api).send("DELETE", path).status_code == 204
    assert Person.signed_in(api, f"thief-{subject}").id != ada.id

    account = ACCOUNT_FORMAT.unpack(shared_redis.client.get(accounts.ACCOUNT(ada.id)))
    account.tokens[-1].created_at -= 601_000
    shared_redis.client.set(accounts.ACCOUNT(ada.id), ACCOUNT_FORMAT.pack(account))
    problem(back.send("DELETE", f"/identities/{own}"), 403, "forbidden")
    assert Person.signed_in(api, subject).send("DELETE", f"/identities/{own}").status_code == 204
    assert Person.signed_in(api, subject).id != ada.id


def test_an_identity_is_free_after_a_deletion_unless_it_is_banned(api, subject):
    first, kim = Person.signed_in(api, subject), Moderator(api)
    assert first.send("DELETE").status_code == 204
    second, token = Person.signed_in(api, subject), issuer.id_token_for(api, subject)
    assert second.id != first.id
    kim.change(second, banned=True)
    problem(sign_in(api, token), 403, "banned")
    kim.delete(second)
    problem(sign_in(api, token), 403, "banned")
    problem(Person(api).post("/identities", {"id_token": token}), 403, "banned")


def test_only_a_newcomer_needs_the_api_key_and_a_backup_keeps_identities(redis, provider, subject):
    settings = {"workers": 0, "oidc_issuers": provider.setting, "api_key": "sesame"}
    wish = {"id_token": id_token(provider.url, subject)}
    with processes.server(redis_url=redis.url, **settings) as server:
        api = Api(server.url)
        problem(api.post("/v1/tokens", wish), 401, "unauthenticated")
        assert not [entry for entry in dump(redis.client) if ":identity:" in entry["key"]]
        made = ok(api.post("/v1/tokens", wish, headers={"X-API-Key": "sesame"}), 201)
        exported = harmonies("export", "-", redis_url=redis.url).stdout
        redis.client.flushall()
        assert harmonies("import", "-", stdin=exported, redis_url=redis.url).returncode == 0
        assert ok(api.post("/v1/tokens", wish), 201)["id"] == made["id"]

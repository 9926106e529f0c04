import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonies_service.storage.address import Address, BadUrl


@pytest.mark.parametrize(
    ("url", "layout", "shown", "options"),
    [
        ("redis://cache", "single", "cache:6379", {}),
        (" REDIS://[::1]:7/3\n", "single", "[::1]:7", {"db": 3}),
        ("redis://:a%40b%2F@h/", "single", "h:6379", {"password": "a@b/"}),
        ("redis://u:a@b:c@h", "single", "h:6379", {"username": "u", "password": "a@b:c"}),
        ("rediss://h?ssl_ca_certs=/ca", "single", "h:6379", {"ssl": True, "ssl_ca_certs": "/ca"}),
        (
            "unix:///a%20b/r.sock?db=1&password=p",
            "single",
            "/a b/r.sock",
            {"db": 1, "password": "p"},
        ),
        ("redis+sentinel://a,b:1/main/2", "sentinel", "a:26379,b:1/main", {"db": 2}),
        ("redis+cluster://:p@[::1]:1,[::2]:2/0", "cluster", "[::1]:1,[::2]:2", {"password": "p"}),
    ],
)
def test_reads(url, layout, shown, options):
    address = Address.parse(url)
    assert (address.layout, str(address), address.options) == (layout, shown, options)


def test_sentinels_have_their_own_password_and_share_the_tls_settings():
    address = Address.parse("rediss+sentinel://:one@a/main?sentinel_password=two&ssl_ca_certs=ca")
    assert address.options == {"password": "one", "ssl": True, "ssl_ca_certs": "ca"}
    assert address.sentinel_options == {"password": "two", "ssl": True, "ssl_ca_certs": "ca"}


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("localhost:6379", "must begin with"),
        ("redis://a,b", "several servers"),
        ("redis://h:99999", "host:port"),
        ("redis://h/games", "must be a number"),
        ("redis://h?decode_responses=true", "options can be"),
        ("redis://h?ssl_ca_certs=ca", "options can be"),
        ("redis://:1234/5@h", "percent-encode"),
        ("rediss://h?ssl_cert_reqs=maybe", "required, optional or none"),
        ("redis+sentinel://a:1", "name the service"),
        ("redis+cluster://a:1/2", "no database numbers"),
        ("unix://redis.sock", "unix:///path"),
    ],
)
def test_refuses(url, advice):
    with pytest.raises(BadUrl, match=advice):
        Address.parse(url)


@given(
    st.sampled_from(
        ["redis://u:{}@h/0", "redis://h?password={}", "redis+sentinel://:{}@h/m", "unix://:{}@/s"]
    ),
    st.lists(st.sampled_from(["SECRET", "4242", *"@/?#:,&=%[] "]), max_size=6).map("".join),
)
def test_a_password_that_was_not_encoded_is_never_shown(form, password):
    try:
        shown = repr(Address.parse(form.format(password)))
    except BadUrl as error:
        shown = str(error)
    assert "SECRET" not in shown and "4242" not in shown

import pytest

from harmonies_service.settings import BadSetting, Settings


def test_variables_are_read_as_people_write_them():
    environ = {"HARMONIES_RATE_LIMIT": "OFF", "HARMONIES_IDLE_TTL": " 0.5 ", "HARMONIES_WEB": ""}
    assert Settings.from_environment(environ) == Settings(rate_limit="off", idle_ttl=0.5)


@pytest.mark.parametrize(
    ("name", "value", "says"),
    [
        ("RATE_LIMIT", "false", "on"),
        ("MAX_WAITS", "0", "from 1"),
        ("IDLE_TTL", "3d", "seconds"),
        ("IDLE_TTL", "nan", "seconds"),
        ("TRUSTED_PROXIES", "127.0.0.1, proxy", "'proxy'"),
    ],
)
def test_a_bad_value_is_named(name, value, says):
    with pytest.raises(BadSetting, match=f"HARMONIES_{name}.*{says}"):
        Settings.from_environment({f"HARMONIES_{name}": value})

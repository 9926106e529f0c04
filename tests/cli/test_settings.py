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
        ("HISTORY_TTL", "-1", "seconds, from 0"),
        ("MIN_REPLICAS", "-1", "from 0"),
        ("TRUSTED_PROXIES", "127.0.0.1, proxy", "'proxy'"),
    ],
)
def test_a_bad_value_is_named(name, value, says):
    with pytest.raises(BadSetting, match=f"HARMONIES_{name}.*{says}"):
        Settings.from_environment({f"HARMONIES_{name}": value})


@pytest.mark.parametrize("saved", [b"kim:a, lee:b", b"\xef\xbb\xbfkim:a, lee:b \r\n\r\n"])
def test_secrets_can_come_from_files(tmp_path, saved):
    (file := tmp_path / "keys").write_bytes(saved)
    environ = dict.fromkeys(["HARMONIES_API_KEY_FILE", "HARMONIES_ADMIN_KEYS_FILE"], str(file))
    settings = Settings.from_environment(environ)
    assert (settings.api_key, settings.moderators()) == ("kim:a, lee:b", {"a": "kim", "b": "lee"})


@pytest.mark.parametrize(
    ("saved", "beside", "says"),
    [
        (None, "", "No such file"),
        ("sesame".encode("utf-16"), "", "UTF-8"),
        ("sesame".encode("utf-16-le"), "", "UTF-8"),
        (b"# the key\nsesame\n", "", "one line"),
        (b"sesame", "other", "not both"),
    ],
)
def test_a_bad_file_of_secrets_is_named_and_not_shown(tmp_path, saved, beside, says):
    file = tmp_path / "key"
    if saved:
        file.write_bytes(saved)
    environ = {"HARMONIES_API_KEY_FILE": str(file), "HARMONIES_API_KEY": beside}
    with pytest.raises(BadSetting, match=f"HARMONIES_API_KEY_FILE.*{says}") as refusal:
        Settings.from_environment(environ)
    assert "sesame" not in str(refusal.value)

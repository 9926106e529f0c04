"""A list of entity tags may be spread over several lines of its header."""

import pytest

from tests.support.api import PLAYER


@pytest.mark.parametrize("place", range(3))
def test_every_line_of_a_condition_is_read(quiet_api, place):
    table = quiet_api.create(PLAYER, PLAYER)
    tags = ['"one"', '"two", "three"']
    tags.insert(place, table.get("", 0).headers["etag"])

    def status(method, path, header):
        lines = [("Authorization", f"Bearer {table.tokens[0]}"), *((header, tag) for tag in tags)]
        return quiet_api.http.request(method, table.path + path, headers=lines).status_code

    assert status("GET", "", "If-None-Match") == 304
    assert status("POST", "/resign", "If-Match") == 200
    assert status("GET", "", "If-None-Match") == 200

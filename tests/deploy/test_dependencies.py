"""An install without constraints.txt must not take a library that moved what we reach into."""

import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.deploy.programs import ROOT

REACHED_INTO = [
    "confusable-homoglyphs",
    "httptools",
    "litestar",
    "llvmlite",
    "msgspec",
    "numba",
    "redis",
    "rq",
    "swagger-ui-py",
    "uvicorn",
]


@pytest.mark.parametrize("name", REACHED_INTO)
def test_only_the_tested_minor_version_is_allowed(name):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [allowed] = [each.specifier for each in map(Requirement, listed) if each.name == name]
    tested = Version(version(name))
    assert tested in allowed
    for other in (tested.minor - 1, tested.minor + 1):
        assert Version(f"{tested.major}.{other}") not in allowed

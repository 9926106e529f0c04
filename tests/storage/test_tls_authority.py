"""An authority made with plain `openssl req -x509`, on the Python of the image."""

import os
import subprocess
from pathlib import Path

import pytest

from harmonies_service.cli import conda_forge
from tests.support import processes
from tests.support.tools import tool

ROOT = Path(__file__).parents[2]
CONNECT = """
import asyncio, sys
from harmonies_service.storage import connection
from harmonies_service.storage.address import Address

for url in sys.argv[1:]:
    address = Address.parse(url)
    for ping in (
        lambda: asyncio.run(connection.async_client(address, lambda: None).ping()),
        connection.blocking_client(address, 30).ping,
    ):
        try:
            print(ping())
        except connection.REDIS_ERRORS as error:
            print(connection.describe(error))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.long
def test_it_is_trusted_on_python_3_13_and_certificates_are_still_verified(tmp_path):
    new_key = "-newkey rsa:2048 -nodes -keyout"
    (tmp_path / "names").write_text("subjectAltName=IP:127.0.0.1")
    for line in (
        f"req -x509 {new_key} ca.key -subj /CN=authority -out ca.pem",
        f"req -x509 {new_key} other.key -subj /CN=authority -out other.pem",
        f"req {new_key} redis.key -subj /CN=redis -out redis.csr",
        "x509 -req -in redis.csr -CA ca.pem -CAkey ca.key -extfile names -out redis.pem",
    ):
        run(tool("openssl", "openssl"), *line.split(), cwd=tmp_path)
    python = conda_forge.cached("python3.13", "python 3.13.*", print)
    install = ("install", "--constraint", ROOT / "constraints.txt", "--target", tmp_path / "site")
    pip = (Path(processes.HARMONIES).with_name("pip"), "--python", python)
    run(*pip, *install, "--no-compile", "redis", "msgspec")

    port = processes.free_port()
    files = ("--tls-key-file", tmp_path / "redis.key", "--tls-cert-file", tmp_path / "redis.pem")
    places = [("127.0.0.1", "ca"), ("127.0.0.1", "other"), ("localhost", "ca")]
    urls = [f"rediss://{host}:{port}?ssl_ca_certs={tmp_path}/{ca}.pem" for host, ca in places]
    env = os.environ | {"PYTHONPATH": f"{tmp_path / 'site'}{os.pathsep}{ROOT / 'service'}"}
    with processes.redis_server(*files, "--tls-port", port, "--tls-auth-clients", "no"):
        answers = run(python, "-B", "-c", CONNECT, *urls, env=env).splitlines()
    expected = ["True"] * 2 + ["certificate verify failed"] * 2 + ["Hostname mismatch"] * 2
    assert all(words in line for words, line in zip(expected, answers, strict=True)), answers

"""Passwords, ACL users and TLS, and what is said at the start about a Redis that will not do."""

import re
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest

from harmonies_service.cli import redis_program
from tests.faults import layouts
from tests.faults.commands import harmonies, refusal
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, problem
from tests.support.tools import tool

pytestmark = pytest.mark.long

PASSWORD = "Xq7@Zk/9?Wv#3"
ENCODED = quote(PASSWORD, safe="")
OPERATIONS = Path(__file__).parents[2] / "docs" / "operations.md"


def assert_no_password(text):
    assert not re.search("Xq7|Zk[/%]|Wv[#%]", text), text


def play_against_the_bot(server):
    table = Api(server.url).create(EASY, PLAYER)
    assert table.view(1, wait=60, until="my_turn")["turn"]["seat"] == 1
    return table


def test_a_password_works_and_shows_nowhere_even_once_it_is_wrong():
    with processes.redis_server("--requirepass", PASSWORD) as redis:
        url = f"redis://:{ENCODED}@127.0.0.1:{redis.port}/3"
        with processes.server(redis_url=url, log_level="debug") as server:
            table = play_against_the_bot(server)
            admin = type(redis.client).from_url(url)
            admin.config_set("requirepass", "another")
            for kind in ("normal", "pubsub"):
                admin.client_kill_filter(_type=kind)
            assert_no_password(str(problem(table.get(), 503, "unavailable")))
            server.await_output("cannot dispatch work")
            server.await_output("lost the wake-up connection")
        assert_no_password(server.output)
        for command in (["serve"], ["worker"], ["export", "-"]):
            line = refusal(*command, redis_url=url)
            assert "invalid username-password pair" in line
            assert_no_password(line)
        assert_no_password(refusal("serve", redis_url=url.replace(ENCODED, PASSWORD)))
        assert_no_password(harmonies("serve", "--help", redis_url=url).stdout.decode())


def test_the_acl_user_of_the_docs_can_do_everything(redis, tmp_path):
    rules = re.search(r"ACL SETUSER harmonies on >\S+ (.*)", OPERATIONS.read_text())[1]
    redis.client.execute_command(
        "ACL", "SETUSER", "harmonies", "on", f">{PASSWORD}", *rules.split()
    )
    url = f"redis://harmonies:{ENCODED}@127.0.0.1:{redis.port}"
    with processes.server(redis_url=url) as server:
        table = play_against_the_bot(server)
        table.post("/resign", seat=1)
        table.await_status("finished")
    for command in ("export", "import"):
        assert harmonies(command, tmp_path / "games", redis_url=url).returncode == 0
    assert redis.client.acl_log() == []
    assert_no_password(server.output)


@pytest.fixture
def tls(tmp_path):
    """A server's options to demand a certificate, and a client's to show one and to trust it."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [tool("openssl", "openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    files = (
        "--tls-key-file",
        key,
        "--tls-cert-file",
        certificate,
        "--tls-ca-cert-file",
        certificate,
    )
    return files, f"ssl_certfile={certificate}&ssl_keyfile={key}", f"ssl_ca_certs={certificate}"


def test_tls_with_a_certificate_on_each_side(tls, tmp_path):
    (files, show, trust), port = tls, processes.free_port()
    with processes.redis_server(*files, "--tls-port", port, "--requirepass", PASSWORD):
        url = f"rediss://:{ENCODED}@127.0.0.1:{port}?{show}"
        assert "certificate verify failed" in refusal("serve", redis_url=url)
        assert "No such file" in refusal("serve", redis_url=f"{url}&ssl_ca_certs={tmp_path}/none")
        with processes.server(redis_url=f"{url}&{trust}") as server:
            play_against_the_bot(server)
        assert_no_password(server.output)


def test_tls_to_a_cluster_with_its_queue_behind_a_sentinel(tls, tmp_path):
    files, show, trust = tls
    node_port, bus_port, master_port, sentinel_port = (processes.free_port() for _ in range(4))
    config = tmp_path / "sentinel.conf"
    config.write_text(f"bind 127.0.0.1\nport 0\nsentinel monitor jobs 127.0.0.1 {master_port} 1\n")
    watching = [redis_program.find(), config, "--sentinel", "--tls-replication", "yes", *files]
    clustered = ("--cluster-enabled", "yes", "--tls-cluster", "yes", "--cluster-port", bus_port)
    with (
        processes.redis_server(*files, "--tls-port", node_port, *clustered) as node,
        processes.redis_server(*files, "--tls-port", master_port),
        processes.Process([*watching, "--tls-port", sentinel_port], cwd=tmp_path) as sentinel,
    ):
        node.client.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        processes.eventually(lambda: node.client.cluster("info")["cluster_state"] == "ok")
        sentinel.await_output(r"\+monitor")
        with processes.server(
            redis_url=f"rediss+cluster://127.0.0.1:{node_port}?{show}&{trust}",
            queue_url=f"rediss+sentinel://127.0.0.1:{sentinel_port}/jobs?{show}&{trust}",
        ) as server:
            play_against_the_bot(server)


@pytest.mark.parametrize(
    ("options", "warnings"),
    [
        (["--appendonly", "yes"], []),
        (["--appendonly", "yes", "--maxmemory-policy", "volatile-lru"], ["may evict keys"]),
        ([], ["no append-only file"]),
        (["--rename-command", "INFO", ""], ["refuses INFO"]),
    ],
)
def test_warns_of_a_redis_that_can_lose_games(options, warnings):
    with (
        processes.redis_server(*options) as redis,
        processes.server(redis_url=redis.url, workers=0) as server,
    ):
        lines = re.findall("Warning: .*", server.output)
    assert all(words in line for words, line in zip(warnings, lines, strict=True))


def test_a_cluster_needs_its_own_scheme_and_a_queue_elsewhere(redis):
    with layouts.cluster() as cluster:
        for command in ("serve", "worker"):
            assert "--queue-url" in refusal(command, redis_url=cluster.url)
        assert "--queue-url" in refusal("serve", redis_url=redis.url, queue_url=cluster.url)
        assert "begins with redis+cluster://" in refusal("serve", redis_url=cluster.nodes[0].url)
    not_a_cluster = redis.url.replace("redis:", "redis+cluster:")
    line = refusal("serve", redis_url=not_a_cluster, queue_url=redis.url)
    assert "Cluster mode is not enabled" in line


def test_mistakes_with_sentinels_are_named_without_a_password():
    password = "Xq7-of-the-sentinels"
    with layouts.sentinels(password) as redis:
        url = f"redis+sentinel://:{password}@{redis.hosts}"
        mistakes = {
            f"{url}/games": "uthentication required",
            f"{url}/games?sentinel_password={password}x": "invalid username-password",
            f"{url}/other?sentinel_password={password}": "No master found for 'other'",
            f"redis://:{password}@{redis.hosts.partition(',')[0]}": "begins with redis+sentinel://",
        }
        for mistake, cause in mistakes.items():
            line = refusal("serve", redis_url=mistake)
            assert cause in line and len(line) < 500
            assert_no_password(line)

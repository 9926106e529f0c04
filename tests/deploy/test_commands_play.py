"""The commands and variables of the chart and of compose.yaml, run as local processes.

Only addresses and the data folder are changed, to fit one machine.
"""

import base64
import os
import re
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import httpx
import redis

from harmonies_service.cli import redis_program
from harmonies_service.settings import Settings
from tests.deploy.programs import CHART, VALUES, compose_project, render, run
from tests.faults import outages
from tests.support import processes
from tests.support.api import PLAYER, Api, problem
from tests.support.processes import Process, eventually, free_port

PROMISE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
PLAY = CHART / "files/play_a_game.py"


def local_environment():
    programs = [Path(sys.executable).parent, redis_program.find().parent, os.environ["PATH"]]
    return processes.environment() | {"PATH": os.pathsep.join(map(str, programs))}


def answers(port, path):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False).is_success


def await_probe(process, probe):
    def passes():
        assert process.popen.poll() is None, process.output
        return probe()

    eventually(passes, 240)


def assert_keeps_the_promise(port, password=None):
    with redis.Redis("127.0.0.1", port, password=password) as client:
        assert client.config_get(*PROMISE) == PROMISE


class Node(ExitStack):
    """Does a kubelet's part for rendered pods: variables, commands and probes."""

    def __init__(self, objects, secrets, folder):
        super().__init__()
        self.objects, self.secrets, self.folder = objects, dict(secrets), folder
        self.ports = {name: free_port() for name in ("api", "worker", "redis")}
        if secret := objects.get(("Secret", "redis")):
            values = {key: base64.b64decode(text).decode() for key, text in secret["data"].items()}
            self.secrets[secret["metadata"]["name"]] = values

    def localize(self, text, component, container):
        for (kind, name), service in self.objects.items():
            if kind == "Service":
                address = f"{service['metadata']['name']}:{service['spec']['ports'][0]['port']}"
                text = text.replace(address, f"127.0.0.1:{self.ports[name]}")
        for port in container.get("ports", []):
            text = re.sub(rf"(?<![\w:]){port['containerPort']}\b", str(self.ports[component]), text)
        mounts = {each["mountPath"]: str(self.folder) for each in container.get("volumeMounts", [])}
        return (mounts | {"0.0.0.0": "127.0.0.1"}).get(text, text)

    def prepare(self, component, container, words):
        env = {}

        def expand(text):
            text = self.localize(text, component, container)
            return re.sub(r"\$\((\w+)\)", lambda name: env[name[1]], text)

        for variable in container.get("env", []):
            if "value" in variable:
                env[variable["name"]] = expand(variable["value"])
            else:
                source = variable["valueFrom"]["secretKeyRef"]
                env[variable["name"]] = self.secrets[source["name"]][source["key"]]
        return [expand(word) for word in words], local_environment() | env

    def start(self, kind, component, *more):
        [container] = self.objects[kind, component]["spec"]["template"]["spec"]["containers"]
        words = [*container["command"], *container.get("args", []), *more]
        process = self.enter_context(Process(*self.prepare(component, container, words)))
        for name in ("startupProbe", "readinessProbe", "livenessProbe"):
            probe = container.get(name, {})
            if "httpGet" in probe or "exec" in probe:
                await_probe(process, lambda p=probe: self.passes(p, component, container))
        return process

    def passes(self, probe, component, container):
        if "httpGet" in probe:
            assert probe["httpGet"]["port"] == container["ports"][0]["name"]
            return answers(self.ports[component], probe["httpGet"]["path"])
        command, env = self.prepare(component, container, probe["exec"]["command"])
        return run(*command, env=env, check=False).returncode == 0

    def play(self):
        roles = [self.start("Deployment", role) for role in ("api", "worker")]
        [container] = self.objects["Pod", "test"]["spec"]["containers"]
        command, env = self.prepare("test", container, container["command"])
        assert "Played a game" in run(*command, env=env).stdout
        return roles


def test_the_chart_plays_with_its_own_redis_and_an_api_key(tmp_path):
    secrets = {"access": {"api-key": "open sesame"}}
    with Node(render("--values", VALUES["public"]), secrets, tmp_path) as node:
        node.start("StatefulSet", "redis", "--bind", "127.0.0.1")
        roles = node.play()
        password = node.secrets["harmonies-redis"]["password"]
        assert_keeps_the_promise(node.ports["redis"], password)
        assert (
            "NOAUTH"
            in run(
                "redis-cli", "-p", node.ports["redis"], "ping", env=local_environment(), check=False
            ).stdout
        )

        api = Api(f"http://127.0.0.1:{node.ports['api']}")
        problem(api.post("/v1/games", {"seats": [PLAYER]}), 401, "unauthenticated")
        keyless = run(sys.executable, PLAY, api.url, env=local_environment(), check=False)
        assert keyless.returncode and "answered 401" in keyless.stderr
        for role in roles:
            assert role.stop() == 0
            assert password not in role.output and "Warning" not in role.output


def test_the_chart_plays_with_an_external_redis_and_queue(tmp_path):
    password = "p@ss/$(word)#"
    with processes.redis_server("--requirepass", password) as store, processes.redis_server() as rq:
        url = f"redis://:{quote(password, safe='')}@127.0.0.1:{store.port}"
        secrets = {"store": {"url": url, "queue-url": rq.url}}
        with Node(render("--values", VALUES["external-redis"]), secrets, tmp_path) as node:
            node.play()
            assert rq.client.keys("rq:*")


def test_an_api_pod_is_ready_for_as_long_as_games_can_be_read(tmp_path):
    objects = render(externalRedis={"existingSecret": "store"})
    [container] = objects["Deployment", "api"]["spec"]["template"]["spec"]["containers"]
    with (
        outages.DurableRedis() as store,
        Node(objects, {"store": {"url": store.url}}, tmp_path) as node,
    ):
        node.start("Deployment", "api")
        api = Api(f"http://127.0.0.1:{node.ports['api']}")
        table = api.create(PLAYER)
        for name, readable in {"full": True, "read-only": True, "down": False}.items():
            with outages.OUTAGES[name](store):
                assert table.get().is_success == readable
                assert node.passes(container["readinessProbe"], "api", container) == readable
                problem(api.get("/readyz"), 503, "unavailable")


def test_compose_passes_its_env_file_to_both_roles(tmp_path):
    settings = {"HARMONIES_ROOT_PATH": "/harmonies", "HARMONIES_MIN_REPLICAS": "1"}
    (tmp_path / ".env").write_text("".join(f"{name}={text}\n" for name, text in settings.items()))
    services = compose_project(tmp_path)["services"]
    for role in ("api", "worker"):
        assert settings.items() < services[role]["environment"].items()


def test_compose_lets_workers_reach_webhooks_and_keeps_redis_inside(tmp_path):
    project = compose_project(tmp_path)
    outward = {name for name, net in project["networks"].items() if not net.get("internal")}
    assert outward & project["services"]["worker"]["networks"].keys()
    assert not outward & project["services"]["redis"]["networks"].keys()


def compose_environment(project, name):
    """A service's variables. Those that name a mounted file name the host's file instead."""
    service = project["services"][name]
    files = {
        str(Path("/run/secrets", mount["target"])): project[kind][mount["source"]]["file"]
        for kind in ("secrets", "configs")
        for mount in service.get(kind, ())
    }
    return {variable: files.get(text, text) for variable, text in service["environment"].items()}


def test_compose_hands_the_api_its_keys_as_secrets(tmp_path):
    files = {"API_KEY_FILE": "sesame", "ADMIN_KEYS_FILE": "kim:hush", "BLOCKED_NAMES": "troll"}
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n")
    (tmp_path / ".env").write_text("".join(f"HARMONIES_{name}=./{name}\n" for name in files))
    project = compose_project(tmp_path)
    api, worker = (
        Settings.from_environment(compose_environment(project, role)) for role in ("api", "worker")
    )
    assert (api.api_key, api.moderators()) == ("sesame", {"hush": "kim"})
    assert api.blocked_words() == worker.blocked_words() != frozenset()
    assert not (worker.api_key or worker.admin_keys)
    assert not re.search("sesame|hush", str(project))


def test_compose_plays_with_the_settings_in_its_env_file(tmp_path):
    (tmp_path / ".env").write_text("HARMONIES_API_KEY=sesame\n")
    project = compose_project(tmp_path)
    services, store_port, api_port = project["services"], free_port(), free_port()

    def start(name):
        env = local_environment() | {"HARMONIES_PORT": str(api_port)}
        for variable, value in compose_environment(project, name).items():
            env[variable] = value.replace("//redis:6379", f"//127.0.0.1:{store_port}")
        return Process(["harmonies", *services[name]["command"]], env)

    command = [tmp_path if word == "/data" else word for word in services["redis"]["command"]]
    command += ["--bind", "127.0.0.1", "--port", store_port]
    with Process(command, local_environment()) as store:
        store.await_output("Ready to accept connections")
        assert_keeps_the_promise(store_port)
        with start("api") as api, start("worker") as worker:
            await_probe(api, lambda: answers(api_port, "/readyz"))
            worker.await_output("worker ready")
            url = f"http://127.0.0.1:{api_port}"
            problem(Api(url).post("/v1/games", {"seats": [PLAYER]}), 401, "unauthenticated")
            env = processes.environment(api_key="sesame")
            assert "Played a game" in run(sys.executable, PLAY, url, env=env).stdout

"""What the chart renders, and what it refuses."""

import json

import msgspec
import pytest

from harmonies_service.app import create_app
from harmonies_service.settings import Settings
from tests.deploy.programs import CHART, VALUES, helm, render


@pytest.fixture(scope="module")
def public():
    return render("--values", VALUES["public"])


@pytest.mark.parametrize("name", VALUES)
def test_helm_lint(name):
    assert "0 chart(s) failed" in helm("lint", "--strict", CHART, "-f", VALUES[name]).stdout


@pytest.mark.parametrize(
    ("assignments", "cause"),
    [
        ("api.replica=3", "replica"),
        ("settings.rate_limt=off", "rate_limt"),
        ("settings.max_waits=0", "max_waits"),
        ("settings.idle_ttl=1d", "idle_ttl"),
        ("settings.redis_url=redis://store", "redis_url"),
        ("redis.maxMemory=512Mi", "maxMemory"),
        ("worker.autoscaling.enabled=true,worker.autoscaling.minReplicas=11", "minReplicas"),
        ("ingress.enabled=true,ingress.tlsSecret=tls", "ingress.host"),
        ("externalRedis.queueUrlKey=queue", "externalRedis.existingSecret"),
    ],
)
def test_a_bad_value_is_refused_by_name(assignments, cause):
    done = helm("template", CHART, "--set", assignments, check=False)
    assert done.returncode and cause in done.stderr


def test_the_schema_has_every_setting_that_is_no_secret():
    schema = json.loads((CHART / "values.schema.json").read_text())
    offered = set(schema["properties"]["settings"]["properties"])
    assert offered == set(Settings.__struct_fields__) - {"redis_url", "queue_url", "api_key"}


def settings_in(objects):
    [container] = objects["Deployment", "api"]["spec"]["template"]["spec"]["containers"]
    plain = {each["name"]: each.get("value", "") for each in container["env"]}
    return Settings.from_environment(plain | {"HARMONIES_REDIS_URL": ""})


def test_the_schema_takes_each_settings_default():
    defaults = msgspec.structs.asdict(Settings())
    assert settings_in(render(settings={k: v for k, v in defaults.items() if v})) == Settings()


def test_settings_reach_the_server_as_they_were_meant(public):
    assert settings_in(public) == Settings(
        trusted_proxies="10.0.0.0/8,fd00::/8",
        rate_requests=1_000_000,
        heartbeat_seconds=7.5,
        access_log="off",
    )


def test_the_ingress_routes_all_but_the_operators_paths(public):
    [rule] = public["Ingress", "api"]["spec"]["rules"]

    def routed(path):
        return any(
            path == entry["path"]
            or (entry["pathType"] != "Exact" and path.startswith(entry["path"].rstrip("/") + "/"))
            for entry in rule["http"]["paths"]
        )

    served = {route.path for route in create_app(Settings(redis_url="redis://")).routes}
    assert {"/", "/docs", "/v1/games"} < served
    assert {path for path in served if not routed(path)} == {"/metrics", "/readyz"}


def test_an_autoscaler_alone_sets_the_replicas(public):
    for role in ("api", "worker"):
        deployment = public["Deployment", role]
        target = public["HorizontalPodAutoscaler", role]["spec"]["scaleTargetRef"]
        assert target["name"] == deployment["metadata"]["name"]
        assert "replicas" not in deployment["spec"]


def pods_of(objects):
    workloads = {"api": "Deployment", "worker": "Deployment", "redis": "StatefulSet"}
    pods = {name: objects[kind, name]["spec"]["template"] for name, kind in workloads.items()}
    return pods | {"test": objects["Pod", "test"]}


def selected(objects, labels):
    pods = pods_of(objects)
    return {name for name in pods if labels.items() <= pods[name]["metadata"]["labels"].items()}


def test_each_selector_picks_its_own_pods(public):
    fields = {"PodDisruptionBudget": "selector", "NetworkPolicy": "podSelector"}
    for (kind, component), item in public.items():
        if kind == "Service":
            assert selected(public, item["spec"]["selector"]) == {component}
        elif kind in fields:
            assert selected(public, item["spec"][fields[kind]]["matchLabels"]) == {component}


def test_network_policies_let_in_the_pods_that_call(public):
    def callers(component):
        [rule] = public["NetworkPolicy", component]["spec"]["ingress"]
        [container] = pods_of(public)[component]["spec"]["containers"]
        assert rule["ports"][0]["port"] == container["ports"][0]["containerPort"]
        peers = [peer["podSelector"] for peer in rule["from"] if "podSelector" in peer]
        return {name for peer in peers for name in selected(public, peer["matchLabels"])}

    assert callers("redis") == {"api", "worker"}
    assert callers("api") == {"test"}
    assert callers("worker") == set()


def test_no_service_can_set_a_harmonies_variable(public):
    assert [pod["spec"]["enableServiceLinks"] for pod in pods_of(public).values()] == [False] * 4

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
        ("httpRoute.enabled=true", "httpRoute.parentRefs"),
        ("settings.root_path=harmonies", "root_path"),
        ("settings.min_replicas=-1", "min_replicas"),
        ("settings.min_replicas=1", "the bundled Redis has no replica"),
    ],
)
def test_a_bad_value_is_refused_by_name(assignments, cause):
    done = helm("template", CHART, "--set", assignments, check=False)
    assert done.returncode and cause in done.stderr


def test_the_schema_has_every_setting_that_is_no_secret():
    schema = json.loads((CHART / "values.schema.json").read_text())
    offered = set(schema["properties"]["settings"]["properties"])
    assert offered == set(Settings.__struct_fields__) - {
        "redis_url",
        "queue_url",
        "api_key",
        "admin_keys",
    }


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


def paths_of_ingress(objects):
    [rule] = objects["Ingress", "api"]["spec"]["rules"]
    return [(entry["path"], entry["pathType"]) for entry in rule["http"]["paths"]]


def paths_of_route(objects):
    [rule] = objects["HTTPRoute", "api"]["spec"]["rules"]
    return [(match["path"]["value"], match["path"]["type"]) for match in rule["matches"]]


@pytest.mark.parametrize("root", ["", "/games/harmonies", "/harmonies/"])
def test_the_ingress_and_the_route_lead_to_all_but_the_operators_paths(root):
    objects = render("--values", VALUES["public"], settings={"root_path": root})
    served = {route.path for route in create_app(Settings(redis_url="redis://")).routes}
    assert {"/", "/docs", "/v1/games"} < served

    def left_out(entries, prefix):
        return {
            path
            for path in served
            if not any(
                prefix + path == start
                or (kind != "Exact" and (prefix + path).startswith(start.rstrip("/") + "/"))
                for start, kind in entries
            )
        }

    for entries in (paths_of_ingress(objects), paths_of_route(objects)):
        assert left_out(entries, root.rstrip("/")) == {"/metrics", "/readyz"}
        assert not root or left_out(entries, "") == served


def test_the_route_leads_to_the_api_and_lets_streams_last(public):
    spec, service = public["HTTPRoute", "api"]["spec"], public["Service", "api"]
    assert spec["parentRefs"] == [{"name": "public", "namespace": "gateways"}]
    assert spec["hostnames"] == ["harmonies.example"]
    [rule], [port] = spec["rules"], service["spec"]["ports"]
    assert rule["backendRefs"] == [{"name": service["metadata"]["name"], "port": port["port"]}]
    assert rule["timeouts"] == {"request": "0s"}
    assert {kind for _, kind in paths_of_route(public)} == {"Exact", "PathPrefix"}


def test_values_that_an_upgrade_reuses_need_no_newer_key():
    assert ("HTTPRoute", "api") not in render("--set", "httpRoute=null,ingress.enabled=true")


def test_replicas_can_be_demanded_of_an_external_redis():
    objects = render("--values", VALUES["external-redis"], settings={"min_replicas": 1})
    for role in ("api", "worker"):
        [container] = objects["Deployment", role]["spec"]["template"]["spec"]["containers"]
        assert {"name": "HARMONIES_MIN_REPLICAS", "value": "1"} in container["env"]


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


@pytest.mark.parametrize(
    ("peers", "setting", "role"),
    [
        ("webhooksTo", "webhook_origins={https://push.example}", "worker"),
        ("issuersTo", "oidc_issuers={https://id.example=app}", "api"),
    ],
)
def test_only_who_has_to_call_others_may_reach_them(peers, setting, role):
    others = [{"ipBlock": {"cidr": "192.0.2.0/24"}}]

    def let_out(rule, *more):
        rendered = render(*more)
        rules = {r: rendered["NetworkPolicy", r]["spec"]["egress"] for r in ("api", "worker")}
        return {role for role, egress in rules.items() if rule in egress}

    listed, allowed = f"networkPolicy.{peers}={json.dumps(others)}", f"settings.{setting}"
    assert let_out({"to": others}, "--set-json", listed) == set()
    assert let_out({"to": others}, "--set-json", listed, "--set", allowed) == {role}
    assert let_out({"ports": [{"protocol": "TCP"}]}, "--set", allowed) == {role}


def test_the_moderators_keys_reach_only_the_api_and_come_from_a_secret():
    rendered = render("--set", "adminKeys.existingSecret=staff")
    found = {
        role: variable
        for role in ("api", "worker")
        for variable in rendered["Deployment", role]["spec"]["template"]["spec"]["containers"][0][
            "env"
        ]
        if variable["name"] == "HARMONIES_ADMIN_KEYS"
    }
    source = {"secretKeyRef": {"name": "staff", "key": "admin-keys"}}
    assert found == {"api": {"name": "HARMONIES_ADMIN_KEYS", "valueFrom": source}}


def test_no_service_can_set_a_harmonies_variable(public):
    assert [pod["spec"]["enableServiceLinks"] for pod in pods_of(public).values()] == [False] * 4

"""`helm install` and `helm upgrade` against a real API server."""

import shutil

import pytest

from tests.deploy.cluster import control_plane
from tests.deploy.programs import CHART, VALUES, by_name
from tests.support.api import ok
from tests.support.processes import eventually

pytestmark = pytest.mark.long

# Helm allows 53 characters, dots and a leading digit. A Service's name allows less.
AWKWARD_RELEASE = "1.release-with-the-longest-name-that-helm-will-accept"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("cluster")) as cluster:
        for kind in ("ServiceMonitor", "PrometheusRule"):
            cluster.define("monitoring.coreos.com", kind)
        cluster.define("gateway.networking.k8s.io", "HTTPRoute")
        yield cluster


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    chart = shutil.copytree(CHART, tmp_path_factory.mktemp("next") / "harmonies")
    lines = (chart / "Chart.yaml").read_text().splitlines()
    kept = [line for line in lines if not line.startswith(("version:", "appVersion:"))]
    (chart / "Chart.yaml").write_text("\n".join([*kept, "version: 99.0.0", "appVersion: 99.0.0"]))
    return chart


@pytest.fixture
def namespace(cluster):
    return cluster.restricted_namespace()


def quietly(cluster, namespace, *arguments):
    done = cluster.helm(namespace, *arguments)
    assert done.stderr == ""
    return done.stdout


def await_pods(cluster, namespace, components):
    def made():
        pods = cluster.get(f"/api/v1/namespaces/{namespace}/pods")["items"]
        return {pod["metadata"]["labels"]["app.kubernetes.io/component"] for pod in pods}

    eventually(lambda: made() == components)


@pytest.mark.parametrize("name", VALUES)
def test_it_installs_and_upgrades_with_no_warning(cluster, namespace, next_release, name):
    quietly(cluster, namespace, "install", "games", CHART, "--values", VALUES[name])
    bundled = set() if name == "external-redis" else {"redis"}
    await_pods(cluster, namespace, {"api", "worker"} | bundled)
    quietly(cluster, namespace, "upgrade", "games", next_release, "--values", VALUES[name])
    api = cluster.get(f"/apis/apps/v1/namespaces/{namespace}/deployments/harmonies-games-api")
    assert api["metadata"]["labels"]["app.kubernetes.io/version"] == "99.0.0"

    # Helm drops a misspelt field without a word, and makes the test's pod only when it tests.
    objects = by_name(quietly(cluster, namespace, "get", "manifest", "games"))
    objects |= by_name(quietly(cluster, namespace, "get", "hooks", "games"))
    assert ("Pod", "test") in objects
    for item in objects.values():
        item["metadata"]["name"] += "-copy"
        strictly = {"dryRun": "All", "fieldValidation": "Strict"}
        answer = cluster.http.post(cluster.collection(namespace, item), json=item, params=strictly)
        ok(answer, 201)
        assert "warning" not in answer.headers


def test_an_upgrade_keeps_the_password_and_leaves_redis_running(cluster, namespace, next_release):
    def redis():
        secret = cluster.get(f"/api/v1/namespaces/{namespace}/secrets/harmonies-redis")
        pods = cluster.get(f"/apis/apps/v1/namespaces/{namespace}/statefulsets/harmonies-redis")
        return secret["data"]["password"], pods["spec"]["template"]

    quietly(cluster, namespace, "install", "harmonies", CHART)
    installed = redis()
    changes = "settings.web=off,api.autoscaling.enabled=true,image.tag=newer"
    quietly(cluster, namespace, "upgrade", "harmonies", next_release, "--set", changes)
    assert redis() == installed
    quietly(cluster, namespace, "rollback", "harmonies")
    assert redis() == installed


def test_any_release_name_makes_pods(cluster, namespace):
    quietly(cluster, namespace, "install", AWKWARD_RELEASE, CHART)
    await_pods(cluster, namespace, {"api", "worker", "redis"})


def test_a_looser_pod_would_be_noticed(cluster, namespace):
    values = {"securityContext": {"allowPrivilegeEscalation": True}}
    done = cluster.helm(namespace, "install", "harmonies", CHART, values=values)
    assert "would violate PodSecurity" in done.stderr

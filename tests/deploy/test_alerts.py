"""The alert rules: when they fire, and that they read what the server exposes."""

import re
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from harmonies_service.storage import keys
from tests.deploy.programs import CHART, VALUES, promtool, render, run
from tests.support import processes
from tests.support.api import EASY, PLAYER, Api, problem
from tests.support.processes import eventually

RULES = CHART / "files/alerts.yaml"
CASES = Path(__file__).with_name("alert_cases.yaml")


@pytest.fixture(scope="module")
def release():
    return render("--namespace", "arcade", "--values", VALUES["public"], release="blue")


def expressions(rules):
    return [rule["expr"] for group in rules["groups"] for rule in group["rules"]]


def test_each_rule_fires_when_it_should():
    run(promtool(), "check", "rules", RULES)
    run(promtool(), "test", "rules", CASES)
    for alert in re.findall(r"alert: (\w+)", RULES.read_text()):
        assert alert in CASES.read_text()


def test_the_chart_narrows_the_same_rules_to_its_release(release, tmp_path):
    rules = release["PrometheusRule", "alerts"]["spec"]
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(rules))
    run(promtool(), "check", "rules", tmp_path / "rules.yaml")
    narrowed = "\n".join(expressions(rules))
    assert narrowed.count("{") == narrowed.count('{namespace="arcade", job=')
    jobs = {job for text in re.findall(r'job=~?"(.*?)"', narrowed) for job in text.split("|")}
    assert jobs == {release["Service", role]["metadata"]["name"] for role in ("api", "worker")}
    widened = narrowed.replace('namespace="arcade", ', "").replace("harmonies-blue-", "harmonies-")
    assert widened == "\n".join(expressions(yaml.safe_load(RULES.read_text())))


@pytest.fixture(scope="module")
def exposed():
    """The samples of a real server that has met a failing job and a full Redis."""
    with processes.redis_server() as redis, processes.server(redis_url=redis.url) as server:
        api = Api(server.url)

        def samples():
            families = text_string_to_metric_families(api.get("/metrics").text)
            return [sample for family in families for sample in family.samples]

        table = api.create(PLAYER, EASY, turn_seconds=2)
        for key in redis.client.scan_iter(f"{keys.PREFIX}*{table.id}*"):
            redis.client.set(key, "damaged")
        eventually(lambda: any("failures_total" in s.name and s.value for s in samples()), 240)
        redis.client.config_set("maxmemory", 1)
        problem(api.get("/readyz"), 503, "unavailable")
        problem(api.post("/v1/games", {"seats": [PLAYER]}), 503, "unavailable")
        return samples()


def test_the_rules_name_only_metrics_and_labels_that_are_exposed(exposed):
    text = "\n".join(expressions(yaml.safe_load(RULES.read_text())))
    selectors = re.findall(r"(harmonies_\w+)\{(.*?)\}", text)
    assert len(selectors) == text.count("harmonies_") > 0
    for name, matchers in selectors:
        found = [sample.labels for sample in exposed if sample.name == name]
        assert found, name
        for label, patterns in re.findall(r'(\w+)(?:=|!=|=~|!~)"(.*?)"', matchers):
            for pattern in patterns.split("|") if label != "job" else []:
                assert any(re.fullmatch(pattern, each[label]) for each in found), (name, pattern)
    for label, name in re.findall(r"by \((\w+)\) .*?(harmonies_\w+)", text):
        assert all(label in sample.labels for sample in exposed if sample.name == name)


def test_workers_scale_on_a_metric_that_is_exposed(release, exposed):
    _, age = release["HorizontalPodAutoscaler", "worker"]["spec"]["metrics"]
    metric = age["external"]["metric"]
    assert age["external"]["target"] == {"type": "Value", "value": "500m"}
    job = release["Service", "api"]["metadata"]["name"]
    assert metric["selector"]["matchLabels"] == {"job": job}
    [left_out] = metric["selector"]["matchExpressions"]
    lanes = {sample.labels[left_out["key"]] for sample in exposed if sample.name == metric["name"]}
    assert set(left_out["values"]) == {"background", "expiry"} < lanes

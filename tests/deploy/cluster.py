"""A real Kubernetes control plane on loopback. It has no node, so pods are made but never run."""

import json
import secrets
import ssl
from contextlib import ExitStack, contextmanager, suppress

import httpx
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.deploy.programs import helm
from tests.support.api import ok
from tests.support.processes import Process, eventually, free_port
from tests.support.tools import tool


class Cluster:
    def __init__(self, url, authority, token, kubeconfig):
        self.kubeconfig = kubeconfig
        self.http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}"},
            verify=ssl.create_default_context(cafile=authority),
            timeout=60,
            trust_env=False,
        )
        server = {"server": url, "certificate-authority": str(authority)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        kubeconfig.touch(0o600)
        kubeconfig.write_text(json.dumps(config))

    def ready(self):
        with suppress(httpx.TransportError):
            return self.http.get("/readyz").is_success

    def get(self, path):
        return ok(self.http.get(path))

    def collection(self, namespace, item):
        """The path at which objects of this one's kind are made."""
        group = f"/{'apis' if '/' in item['apiVersion'] else 'api'}/{item['apiVersion']}"
        resources = self.get(group)["resources"]
        plural = min(each["name"] for each in resources if each["kind"] == item["kind"])
        return f"{group}/namespaces/{namespace}/{plural}"

    def helm(self, namespace, *arguments, **options):
        return helm(*arguments, "--namespace", namespace, kubeconfig=self.kubeconfig, **options)

    def restricted_namespace(self):
        name = f"test-{secrets.token_hex(4)}"
        labels = {f"pod-security.kubernetes.io/{m}": "restricted" for m in ("enforce", "warn")}
        body = {"metadata": {"name": name, "labels": labels}}
        ok(self.http.post("/api/v1/namespaces", json=body), 201)
        return name

    def define(self, group, kind):
        """A custom resource that takes any fields."""
        plural, path = f"{kind.lower()}s", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
        schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
        version = {"name": "v1", "served": True, "storage": True}
        spec = {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [version | {"schema": {"openAPIV3Schema": schema}}],
        }
        approval = {"api-approved.kubernetes.io": "unapproved, a stand-in"}  # For *.k8s.io.
        body = {"metadata": {"name": f"{plural}.{group}", "annotations": approval}, "spec": spec}
        ok(self.http.post(path, json=body), 201)
        eventually(lambda: self.http.get(f"/apis/{group}/v1/{plural}").is_success)


@contextmanager
def control_plane(folder):
    etcd, api_server = tool("etcd", "etcd"), tool("kube-apiserver", "kubernetes-server")
    controllers = tool("kube-controller-manager", "kubernetes-server")
    store, peers, url = (f"{s}://127.0.0.1:{free_port()}" for s in ("http", "http", "https"))
    token, tokens, key = secrets.token_hex(16), folder / "tokens.csv", folder / "signing.pem"
    tokens.write_text(f"{token},test,test,system:masters\n")
    key.write_bytes(_private_key())
    with ExitStack() as stack:

        def start(program, **flags):
            words = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
            process = stack.enter_context(Process([program, *words], env={}))
            stack.callback(process.popen.kill)  # Nothing here is worth a tidy stop.
            return process

        start(
            etcd,
            data_dir=folder / "etcd",
            listen_client_urls=store,
            advertise_client_urls=store,
            listen_peer_urls=peers,
            initial_advertise_peer_urls=peers,
            initial_cluster=f"default={peers}",
        ).await_output("ready to serve client requests")
        start(
            api_server,
            etcd_servers=store,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            secure_port=url.rpartition(":")[2],
            endpoint_reconciler_type="none",
            cert_dir=folder,
            token_auth_file=tokens,
            authorization_mode="RBAC",
            service_cluster_ip_range="10.96.0.0/16",
            service_account_issuer=url,
            service_account_key_file=key,
            service_account_signing_key_file=key,
        ).await_output("Serving securely")
        cluster = Cluster(url, folder / "apiserver.crt", token, folder / "kubeconfig")
        eventually(cluster.ready, 120)
        start(
            controllers,
            kubeconfig=cluster.kubeconfig,
            controllers="deployment,replicaset,statefulset",
            leader_elect="false",
            secure_port=0,
        )
        yield cluster


def _private_key():
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )

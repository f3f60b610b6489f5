"""The manifests, against a real API server, and their containers' commands, against real servers."""

import contextlib
import os
import re
import secrets
import ssl
import subprocess

import grpc
import httpx2
import pytest
import sqlalchemy
import yaml
from grpc_health.v1 import health_pb2, health_pb2_grpc

from calls import NO_PROXY
from lectern.local_cluster import free_port
from lectern_core.tasks import ROLES, TASKS
from lectern_gateway.catalogue.database import Database
from samples import LECTERN, ROOT, until

OVERLAYS = ["bundled", "external"]


def rendered(overlay):
    printed = subprocess.check_output(["kubectl", "kustomize", ROOT / "deploy/k8s/overlays" / overlay])
    return list(yaml.safe_load_all(printed))


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*request.split(), "-keyout", "tls.key", "-out", "tls.crt"], cwd=folder, check=True, capture_output=True
    )
    (folder / "ca.crt").write_bytes((folder / "tls.crt").read_bytes())
    return folder


@pytest.fixture(scope="module")
def kubectl(processes, tls, tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("kubernetes"), secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    etcd = f"http://127.0.0.1:{free_port()}"
    peer = f"http://127.0.0.1:{free_port()}"
    port = free_port()
    urls = [f"--listen-client-urls={etcd}", f"--advertise-client-urls={etcd}", f"--listen-peer-urls={peer}"]
    processes.start("etcd", ["etcd", f"--data-dir={folder}/etcd", *urls])
    options = {
        "etcd-servers": etcd,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "endpoint-reconciler-type": "none",
        "secure-port": port,
        "tls-cert-file": tls / "tls.crt",
        "tls-private-key-file": tls / "tls.key",
        "token-auth-file": folder / "tokens.csv",
        "service-account-issuer": "test",
        "service-account-key-file": tls / "tls.key",
        "service-account-signing-key-file": tls / "tls.key",
    }
    processes.start("apiserver", ["kube-apiserver", *(f"--{name}={value}" for name, value in options.items())])
    command = ["kubectl", f"--server=https://127.0.0.1:{port}", f"--token={token}", f"--cache-dir={folder}/cache"]
    command += [f"--certificate-authority={tls}/ca.crt", "--warnings-as-errors"]

    def call(*arguments, objects=()):
        return subprocess.run([*command, *arguments], input=yaml.safe_dump_all(objects), capture_output=True, text=True)

    until(lambda: not call("get", "--raw=/readyz").returncode)
    call("apply", "-f", ROOT / "deploy/k8s/base/namespace.yaml").check_returncode()
    yield call
    processes.crash("apiserver")  # It would take half a minute to stop.
    processes.stop("apiserver")


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_manifests_pass_a_strict_dry_run_under_restricted_pod_security(kubectl, overlay):
    # KEDA's two kinds need its own definitions.
    objects = [item for item in rendered(overlay) if not item["apiVersion"].startswith("keda.sh")]
    dry_run = ("apply", "--dry-run=server", "--validate=strict", "-f", "-")
    done = kubectl(*dry_run, objects=objects)
    assert (done.returncode, done.stderr) == (0, "")
    deployment = next(item for item in objects if item["kind"] == "Deployment")
    del deployment["spec"]["template"]["spec"]["securityContext"]
    assert "PodSecurity" in kubectl(*dry_run, objects=[deployment]).stderr


def environment_of(deployment, settings, secret):
    template = deployment["spec"]["template"]
    [container] = template["spec"]["containers"]
    environment = dict(settings)
    for variable in container["env"]:
        value = variable.get("value")
        match variable.get("valueFrom"):
            case {"secretKeyRef": {"key": key, **rest}}:
                value = secret.get(key, "") if rest.get("optional") else secret[key]
            case {"fieldRef": {"fieldPath": path}}:
                value = template["metadata"]["labels"][path.split("'")[1]]
            case {"resourceFieldRef": {"resource": "requests.cpu"}}:
                value = container["resources"]["requests"]["cpu"]
        environment[variable["name"]] = value
    return container, environment


def passes(probe, ports, tls):
    with contextlib.suppress(httpx2.TransportError, grpc.RpcError):
        if request := probe.get("httpGet"):
            url = f"{request.get('scheme', 'http')}://127.0.0.1:{ports[request['port']]}{request['path']}"
            trust = ssl.create_default_context(cafile=tls / "ca.crt")
            return httpx2.get(url, headers={"Host": "10.1.2.3"}, verify=trust, trust_env=False).is_success
        address = f"127.0.0.1:{ports[(probe.get('grpc') or probe['tcpSocket'])['port']]}"
        trust = grpc.ssl_channel_credentials((tls / "ca.crt").read_bytes())
        channel = (
            grpc.insecure_channel(address, NO_PROXY)
            if "grpc" in probe
            else grpc.secure_channel(address, trust, NO_PROXY)
        )
        with channel:
            return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=5).status == 1
    return False


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_each_container_starts_with_its_manifests_environment_and_passes_its_probes(cluster, tls, tmp_path, overlay):
    """Only what names a place is changed: the servers' addresses, mounted folders, and ports."""
    objects = rendered(overlay)
    [settings] = [item["data"] for item in objects if item["metadata"]["name"].startswith("settings-")]
    made = dict(
        line.split("=", 1) for line in subprocess.check_output(ROOT / "deploy/make-secrets.sh", text=True).split()
    )
    secret = {name: cluster.environment.get(name, value) for name, value in made.items()}
    settings |= {"LECTERN_S3_URL": cluster.settings.s3_url, "LECTERN_MODELS": str(cluster.settings.models)}
    settings = {k: re.sub("^/tls", str(tls), re.sub("^/tmp/lectern$", str(tmp_path), v)) for k, v in settings.items()}
    deployments = [item for item in objects if item["kind"] == "Deployment"]
    assert {item["metadata"]["labels"]["lectern/role"] for item in deployments} == {"gateway", *ROLES}
    with contextlib.ExitStack() as running:
        started = []
        for deployment in deployments:
            container, environment = environment_of(deployment, settings, secret)
            assert ("LECTERN_DATABASE_URL" in environment) == (deployment["metadata"]["name"] == "gateway")
            ports = {port["containerPort"]: free_port() for port in container["ports"]}
            words = (
                " ".join(container["args"])
                .replace("0.0.0.0", "127.0.0.1")
                .replace("$(ROLE)", environment.get("ROLE", ""))
            )
            words = re.sub(r"\b\d{4}\b", lambda port, ports=ports: str(ports[int(port[0])]), words)
            process = running.enter_context(subprocess.Popen([*LECTERN, *words.split()], env=os.environ | environment))
            running.callback(process.terminate)
            started.append((process, container, ports))
        for process, container, ports in started:
            for kind in ("startupProbe", "readinessProbe", "livenessProbe"):
                until(lambda: process.poll() is not None or passes(container[kind], ports, tls))  # noqa: B023
            assert process.poll() is None


def test_the_scalers_query_counts_every_job_of_stt(cluster):
    [scaler] = [item for item in rendered("external") if item["kind"] == "ScaledObject"]
    query = scaler["spec"]["triggers"][0]["metadata"]["query"]
    assert set(re.findall(r"'(\w+)'", query)) == {
        "released",
        *(name for name, task in TASKS.items() if task.role == "stt"),
    }
    with contextlib.closing(Database(cluster.settings)) as database, database.reading() as connection:
        assert isinstance(connection.scalar(sqlalchemy.text(query)), int)

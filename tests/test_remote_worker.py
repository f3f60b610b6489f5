import os
import re
import secrets
import subprocess

import grpc
import httpx2
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from calls import channel_to, code_of, services_of
from lectern import Library
from lectern_core.artifacts import read_artifact, write_artifact
from lectern_core.blobs import FolderBlobs
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.jobs_pb2 import Job, RunRequest
from lectern_core.v1.jobs_pb2_grpc import StageServiceStub
from samples import LECTERN, run, transcript_of

TOKEN = secrets.token_hex()
CREDENTIAL = [("authorization", f"Bearer {TOKEN}")]


@pytest.fixture(scope="module")
def worker(cluster, tmp_path_factory):
    data = tmp_path_factory.mktemp("shared")
    command = [*LECTERN, "worker", "nlp", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--data", data]
    settings = {"LECTERN_NATS_URL": cluster.settings.nats_url, "LECTERN_SERVICE_TOKEN": TOKEN}
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.PIPE, text=True) as process:
        port, metrics = re.findall(r"port (\d+)", process.stderr.readline())
        with channel_to(port) as channel:
            yield data, channel, f"http://127.0.0.1:{metrics}/metrics"
        process.terminate()
    assert process.returncode == 0


def test_a_stage_in_another_process_over_nats_gives_the_embedded_index(worker, cluster, folder, example, monkeypatch):
    monkeypatch.setenv("LECTERN_NATS_URL", cluster.settings.nats_url)
    monkeypatch.setenv("LECTERN_REMOTE_ROLES", "nlp")
    monkeypatch.setattr("lectern_nlp.handler.handle", None)
    with Library(worker[0]) as library:
        assert not library.index(folder, "db").errors
        assert library.export("db") == example.export("db")


def test_a_call_over_grpc_runs_the_same_handler(worker):
    data, channel, _ = worker
    blobs = FolderBlobs(data / "blobs")
    key = write_artifact(blobs, "c/l", transcript_of("A primary key is unique."))
    job = Job(course_id="c", lecture_id="l", analyse={"transcript_key": key})
    result = StageServiceStub(channel).Run(RunRequest(job=job), timeout=300, metadata=CREDENTIAL).result
    assert "primary key" in read_artifact(blobs, result.key, Analysis).forms
    health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=30)
    assert health.status == health_pb2.HealthCheckResponse.SERVING


@pytest.mark.parametrize(
    ("task", "code"),
    [
        ({"analyse": {"transcript_key": "c/missing"}}, "NOT_FOUND"),
        ({"analyse": {"transcript_key": "../catalogue"}}, "INVALID_ARGUMENT"),
        ({"read_syllabus": {"syllabus": {"path": __file__}}}, "PERMISSION_DENIED"),
        ({"model_course": {}}, "UNIMPLEMENTED"),
    ],
)
def test_a_bad_call_gets_the_fitting_status(worker, task, code):
    with pytest.raises(grpc.RpcError) as failure:
        StageServiceStub(worker[1]).Run(RunRequest(job=Job(course_id="c", **task)), timeout=30, metadata=CREDENTIAL)
    assert failure.value.code().name == code


@pytest.mark.parametrize("credential", [[], [("authorization", "Bearer wrong")], CREDENTIAL], ids=range(3))
def test_calls_reflection_and_metrics_need_the_token(worker, credential):
    is_right = credential == CREDENTIAL
    assert code_of(StageServiceStub(worker[1]).Run, RunRequest(), metadata=credential) == (
        "UNIMPLEMENTED" if is_right else "UNAUTHENTICATED"
    )
    assert ("lectern.v1.StageService" in services_of(worker[1], credential)) == is_right
    assert ("lectern_job_seconds" in httpx2.get(worker[2], headers=credential, trust_env=False).text) == is_right


@pytest.mark.parametrize("option", ["--listen", "--metrics"])
def test_a_worker_with_no_token_refuses_to_listen(tmp_path, cluster, option):
    environment = os.environ | {"LECTERN_NATS_URL": cluster.settings.nats_url}
    done = run("worker", "nlp", option, "0.0.0.0:0", "--data", tmp_path, timeout=60, env=environment)
    assert (done.returncode, "LECTERN_SERVICE_TOKEN" in done.stderr) == (1, True)

import os
import re
import subprocess

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from lectern import Library
from lectern_core.artifacts import read_artifact, write_artifact
from lectern_core.blobs import FolderBlobs
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.jobs_pb2 import Job, RunRequest
from lectern_core.v1.jobs_pb2_grpc import StageServiceStub
from samples import LECTERN, run, transcript_of


@pytest.fixture(scope="module")
def worker(nats_url, tmp_path_factory):
    data = tmp_path_factory.mktemp("shared")
    command = [*LECTERN, "worker", "nlp", "--listen", "127.0.0.1:0", "--data", data]
    with subprocess.Popen(
        command, env=os.environ | {"LECTERN_NATS_URL": nats_url}, stderr=subprocess.PIPE, text=True
    ) as process:
        port = re.search(r"port (\d+)", process.stderr.readline())[1]
        with grpc.insecure_channel(f"127.0.0.1:{port}", options=[("grpc.enable_http_proxy", 0)]) as channel:
            yield data, channel
        process.terminate()
    assert process.returncode == 0


def test_a_stage_in_another_process_over_nats_gives_the_embedded_index(worker, nats_url, folder, example, monkeypatch):
    monkeypatch.setenv("LECTERN_NATS_URL", nats_url)
    monkeypatch.setenv("LECTERN_REMOTE_ROLES", "nlp")
    monkeypatch.setattr("lectern_nlp.handler.handle", None)
    with Library(worker[0]) as library:
        assert not library.index(folder, "db").errors
        assert library.export("db") == example.export("db")


def test_a_call_over_grpc_runs_the_same_handler(worker):
    data, channel = worker
    blobs = FolderBlobs(data / "blobs")
    key = write_artifact(blobs, "c/l", transcript_of("A primary key is unique."))
    job = Job(course_id="c", lecture_id="l", analyse={"transcript_key": key})
    result = StageServiceStub(channel).Run(RunRequest(job=job), timeout=300).result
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
        StageServiceStub(worker[1]).Run(RunRequest(job=Job(course_id="c", **task)), timeout=30)
    assert failure.value.code().name == code


def test_a_worker_refuses_to_listen_beyond_loopback(tmp_path):
    done = run("worker", "nlp", "--listen", "0.0.0.0:0", "--data", tmp_path, timeout=60)
    assert done.returncode == 1
    assert "loopback" in done.stderr

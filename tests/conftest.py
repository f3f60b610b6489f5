import shutil
import tempfile
import uuid
from pathlib import Path

import httpx2
import pytest
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from lectern import Library
from lectern.local_cluster import LocalCluster
from lectern_core.settings import load_settings
from samples import copy_example, serving
from secured import secured_server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    return load_settings(tmp_path_factory.mktemp("unused"))


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def folder(tmp_path):
    """The example course, as captions."""
    return copy_example(tmp_path / "course")


@pytest.fixture(scope="session")
def example_data(tmp_path_factory):
    root = tmp_path_factory.mktemp("example")
    with Library(root / "data") as opened:
        assert not opened.index(copy_example(root / "course"), "db").errors
    return root / "data"


@pytest.fixture(scope="session")
def example(example_data):
    """A library that holds the example course as `db`. Tests only read it."""
    with Library(example_data) as opened:
        yield opened


@pytest.fixture(scope="session")
def server_data(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def server(server_data):
    """The URL of one `lectern serve`, which tests share by giving their courses names of their own."""
    with serving(server_data) as url:
        yield url


@pytest.fixture
def course():
    return f"course/{uuid.uuid4().hex}"


@pytest.fixture
def api(server):
    with httpx2.Client(base_url=f"{server}/api/v1", trust_env=False, timeout=300) as client:
        yield client


@pytest.fixture
def remote(server):
    with Library(server) as opened:
        yield opened


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or pytest.fail("chromium is missing; `make test` installs it")
    options = ["--autoplay-policy=no-user-gesture-required", "--test-third-party-cookie-phaseout"]
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=options)


@pytest.fixture
def page(browser, server):
    """A browser's page. A script's error, or a request to another site, fails the test."""
    faults = []
    with browser.new_context(base_url=server) as context:
        context.set_default_timeout(120_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda r: r.url.startswith((server, "data:")) or faults.append(r.url))
        yield context.new_page()
    assert faults == []


@pytest.fixture(scope="session")
def cluster():
    """NATS, MinIO and PostgreSQL, shared by every test. pytest's own folder is closed to PostgreSQL's user."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o711)
        with LocalCluster(Path(folder)) as running:
            yield running


@pytest.fixture(scope="module")
def processes(cluster):
    """The cluster, less whatever a module started in it when that module ends."""
    servers = cluster.names
    yield cluster
    for name in reversed(cluster.names):
        if name not in servers:
            cluster.stop(name)


@pytest.fixture(scope="session")
def secured(tmp_path_factory):
    """A server with sign-in on, and the provider and the LMS that it trusts."""
    with secured_server(tmp_path_factory.mktemp("secured")) as running:
        yield running

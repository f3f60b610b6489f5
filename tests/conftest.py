import shutil
import socket
import subprocess
import time
import uuid

import httpx
import pytest
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from lectern import Library
from lectern_core.settings import load_settings
from samples import copy_example, serving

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
    with httpx.Client(base_url=f"{server}/api/v1", trust_env=False, timeout=300) as client:
        yield client


@pytest.fixture
def remote(server):
    with Library(server) as opened:
        yield opened


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or pytest.fail("chromium is missing; `make test` installs it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--autoplay-policy=no-user-gesture-required"])


@pytest.fixture
def page(browser, server):
    """A browser's page. A script's error, or a request to another site, fails the test."""
    faults = []
    with browser.new_context(base_url=server) as context:
        context.set_default_timeout(120_000)
        expect.set_options(timeout=120_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda r: r.url.startswith((server, "data:")) or faults.append(r.url))
        yield context.new_page()
    assert faults == []


@pytest.fixture(scope="session")
def nats_url(tmp_path_factory):
    program = shutil.which("nats-server") or pytest.fail("nats-server is missing; `make test` installs it")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [
        program,
        "--jetstream",
        "-a",
        "127.0.0.1",
        "-p",
        str(port),
        "-sd",
        tmp_path_factory.mktemp("nats"),
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        for _ in range(200):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.05)
        yield f"nats://127.0.0.1:{port}"
        server.terminate()

"""A server with sign-in on."""

import contextlib
import json
import subprocess
import threading
from dataclasses import dataclass

import httpx2

from lectern.local_cluster import free_port
from lectern.places import Folder
from lectern_core.settings import Settings
from lectern_gateway.operations.access import Caller
from lectern_gateway.operations.gateway import Gateway
from lectern_gateway.operations.sessions import SESSION_S, Sessions
from lms import Lms
from samples import ROOT, serving


@dataclass
class Secured:
    url: str
    grpc_port: int
    lms: Lms
    gateway: Gateway
    """On the server's data folder."""

    def client(self, name=None, *principals):
        """Signed in, as a provider would have left it; or a stranger's."""
        client = httpx2.Client(base_url=self.url, headers={"Origin": self.url}, trust_env=False, timeout=300)
        if name:
            person = Caller(f"person:{name}", name, frozenset([f"email:{name}@example.edu", *principals]))
            client.cookies["lectern-session"] = Sessions(self.gateway).start(person, SESSION_S, "")
        return client


@contextlib.contextmanager
def secured_server(data):
    port, grpc_port, provider_port = free_port(), free_port(), free_port()
    lms = Lms(url := f"http://127.0.0.1:{port}")
    threading.Thread(target=lms.serve_forever, daemon=True).start()
    settings = {
        "url": url,
        "oidc_issuer": f"http://localhost:{provider_port}",
        "oidc_client_id": "lectern",
        "oidc_client_secret": "only-for-tests",
        "lecturers": "group:staff",
        "administrators": "root@example.edu",
        "lti_platforms": json.dumps([lms.registration]),
    }
    library = ROOT / ".tools/node_modules/oidc-provider/lib/index.js"
    command = ["node", ROOT / "tests/openid_provider.mjs", library, str(provider_port), f"{url}/sign-in/callback"]
    with subprocess.Popen(command) as provider, contextlib.ExitStack() as running:
        running.callback(provider.terminate)
        running.callback(lms.shutdown)
        running.enter_context(serving(data, "--port", str(port), "--grpc", f"127.0.0.1:{grpc_port}", **settings))
        yield Secured(url, grpc_port, lms, Folder(Settings(data=data, **settings)).gateway)

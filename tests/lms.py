"""An LMS, written from the LTI 1.3 core, security and deep linking specifications. It is another site than lectern."""

import html
import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpx2
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"


class Lms(ThreadingHTTPServer):
    def __init__(self, tool):
        super().__init__(("127.0.0.1", 0), _Pages)
        self.tool, self.url, self.links = tool, f"http://localhost:{self.server_port}", []
        self.key = RSAKey.generate_key(2048, {"kid": "one"})
        self.registration = {
            "issuer": self.url,
            "client_id": "tool",
            "deployment_ids": ["1"],
            "auth_url": f"{self.url}/auth",
            "keys_url": f"{self.url}/keys",
        }

    def login_fields(self, user, role, context, selecting="", custom="{}"):
        message = {"role": role, "context": context, "selecting": selecting, "custom": custom}
        target = f"{self.tool}/lti/{'select' if selecting else 'launch'}"
        return {"iss": self.url, "login_hint": user, "target_link_uri": target, "lti_message_hint": json.dumps(message)}

    def id_token(self, asked, key=None, **changes):
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        assert asked.items() >= (fixed | {"client_id": "tool", "redirect_uri": f"{self.tool}/lti/launch"}).items()
        message = json.loads(asked["lti_message_hint"])
        claims = {
            "iss": self.url,
            "aud": "tool",
            "sub": asked["login_hint"],
            "name": asked["login_hint"],
            "iat": int(time.time()) + 2,
            "exp": int(time.time()) + 60,
            "nonce": asked["nonce"],
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": "1",
            f"{CLAIM}message_type": "LtiDeepLinkingRequest" if message["selecting"] else "LtiResourceLinkRequest",
            f"{CLAIM}roles": [f"{MEMBERSHIP}#{message['role']}"],
            f"{CLAIM}context": {"id": message["context"], "title": message["context"]},
            f"{CLAIM}custom": json.loads(message["custom"]),
            f"{CLAIM}resource_link": {"id": "link"},
            f"{DEEP}deep_linking_settings": {
                "deep_link_return_url": f"{self.url}/return",
                "accept_types": ["ltiResourceLink"],
                "accept_presentation_document_targets": ["iframe", "window"],
                "data": "opaque",
            },
        }
        return jwt.encode({"alg": "RS256", "kid": "one"}, claims | changes, key or self.key)

    def take_link(self, message):
        keys = KeySet.import_key_set(httpx2.get(f"{self.tool}/lti/keys", trust_env=False).json())
        claims = jwt.decode(message, keys, ["RS256"]).claims
        wanted = {"iss": "tool", "aud": self.url, f"{CLAIM}deployment_id": "1", f"{DEEP}data": "opaque"}
        wanted |= {f"{CLAIM}message_type": "LtiDeepLinkingResponse", f"{CLAIM}version": "1.3.0"}
        assert claims.items() >= wanted.items()
        assert claims["nonce"]
        assert claims["iat"] <= time.time() < claims["exp"]
        self.links += claims[f"{DEEP}content_items"]


def _posting(action, fields, target="_self"):
    inputs = "".join(f'<input type="hidden" name="{k}" value="{html.escape(v)}">' for k, v in fields.items())
    form = f'<form method="post" action="{action}" target="{target}">{inputs}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


class _Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        lms, url = self.server, urlsplit(self.path)
        asked = dict(parse_qsl(url.query))
        if url.path == "/course":
            frame = '<iframe name="tool" width="900" height="600"></iframe>'
            self._send(frame + _posting(f"{lms.tool}/lti/login", lms.login_fields(**asked), "tool"))
        elif url.path == "/auth":
            self._send(_posting(asked["redirect_uri"], {"id_token": lms.id_token(asked), "state": asked["state"]}))
        else:
            self._send(json.dumps({"keys": [lms.key.as_dict(private=False)]}))

    def do_POST(self):
        self.server.take_link(dict(parse_qsl(self.rfile.read(int(self.headers["content-length"])).decode()))["JWT"])
        self._send("The link is added.")

    def _send(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass

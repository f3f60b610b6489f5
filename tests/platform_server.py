"""A video platform on loopback: plain files, and Opencast's External API as its documentation describes it."""

import base64
import hashlib
import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

LARGEST_PAGE = 2


class Platform(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.files, self.events, self.tracks = {}, [], []
        self.faults = {}
        """For a path, the (status, headers, body) to answer next."""
        self.sent, self.logins = [], []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def publish(
        self, identifier, series, files, acl=(("ROLE_DB", "read"), ("ROLE_STAFF", "read"), ("ROLE_STAFF", "write"))
    ):
        """`files` maps a flavor to a file's name and content."""
        media = []
        for flavor, (name, content) in files.items():
            self.files[f"/static/{identifier}/{name}"] = content
            is_sound = not flavor.startswith("captions")
            media.append(
                {
                    "url": f"{self.url}/static/{identifier}/{name}?signature=secret",
                    "flavor": flavor,
                    "mediatype": "audio/ogg" if is_sound else "text/vtt",
                    "has_audio": is_sound,
                    "checksum": hashlib.md5(content).hexdigest(),
                    "size": len(content),
                    "tags": [],
                }
            )
        self.events = [event for event in self.events if event["identifier"] != identifier]
        self.events.append(
            {
                "identifier": identifier,
                "title": f"About {identifier}",
                "start": f"2026-10-{20 - len(self.events):02}T08:00:00Z",
                "is_part_of": series,
                "series": f"Series {series}",
                "processing_state": "SUCCEEDED",
                "acl": [{"role": role, "action": action, "allow": True} for role, action in acl],
                "publications": [
                    {
                        "channel": "engage-player",
                        "url": f"{self.url}/play?id={identifier}",
                        "media": [],
                        "attachments": [],
                    },
                    {"channel": "api", "url": f"{self.url}/api/events/{identifier}", "media": media, "attachments": []},
                ],
            }
        )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        platform, url = self.server, urlsplit(self.path)
        platform.logins.append(self.headers["Authorization"])
        if platform.faults.get(url.path):
            return self._send(*platform.faults[url.path].pop(0))
        if url.path.startswith("/api/"):
            return self._list(url.path, dict(parse_qsl(url.query))) if self._is_signed_in() else self._send(401)
        if url.path not in platform.files:
            return self._send(404)
        tag = f'"{hashlib.md5(platform.files[url.path]).hexdigest()}"'
        if self.headers["If-None-Match"] == tag:
            return self._send(304)
        platform.sent.append(url.path)
        return self._send(200, {"ETag": tag}, platform.files[url.path])

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + body).get_payload()
        fields = {part.get_param("name", header="content-disposition"): part.get_payload() for part in form}
        _, _, _, identifier, last = self.path.split("/")
        is_right = self._is_signed_in() and last == "track" and set(fields) == {"flavor", "overwriteExisting", "track"}
        self.server.tracks.append((identifier, fields["flavor"], fields["track"]))
        self._send(200 if is_right else 400)

    def _is_signed_in(self):
        return self.headers["Authorization"] == "Basic " + base64.b64encode(b"lectern:secret").decode()

    def _list(self, path, asked):
        items = self.server.events
        if path == "/api/series":
            items = [{"identifier": series} for series in sorted({event["is_part_of"] for event in items})]
        for name, value in (rule.split(":", 1) for rule in asked.get("filter", "").split(",") if rule):
            items = [event for event in items if event[name] == value]
        left_out = [name for name in ("acl", "publications") if asked.get(f"with{name}") != "true"]
        page = items[int(asked["offset"]) :][: min(LARGEST_PAGE, int(asked["limit"]))]
        self._send(
            200, {}, json.dumps([{k: v for k, v in item.items() if k not in left_out} for item in page]).encode()
        )

    def _send(self, status, headers=(), body=b""):
        self.send_response(status)
        for name, value in {**dict(headers), "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass

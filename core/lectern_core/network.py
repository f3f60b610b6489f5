"""What every listener and every connection needs."""

import hmac
import ipaddress
import ssl

from lectern_core.errors import InputError, UnavailableError
from lectern_core.settings import Settings

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def split_address(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 65536):
        raise InputError(address, "this is not an address", "Write it as 127.0.0.1:9000")
    return host.strip("[]"), int(port)


def cannot_listen(address: str) -> UnavailableError:
    return UnavailableError(address, "this address cannot be listened on", "Choose another port")


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def has_service_token(authorization: str, settings: Settings) -> bool:
    given = bearer_token(authorization).encode(errors="replace")
    return bool(given) and hmac.compare_digest(given, settings.service_token.encode())


def trusting(settings: Settings) -> ssl.SSLContext:
    """Checks servers' certificates against the system's authorities, and the operator's own."""
    context = ssl.create_default_context()
    if settings.tls_ca:
        context.load_verify_locations(settings.tls_ca)
    return context

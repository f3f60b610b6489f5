"""Checks the signed tokens in which a provider or an LMS says who someone is."""

import hashlib
import hmac
import logging
import time
from collections.abc import Iterable
from typing import Any

import httpx2
from joserfc import jwt
from joserfc.errors import InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet

from lectern_core.errors import ForbiddenError, InputError, OutageError
from lectern_core.limits import MAX_NAME_CHARACTERS
from lectern_core.network import is_loopback, trusting
from lectern_core.normaliser import CONTROL
from lectern_core.settings import Settings

_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384"]
_KEYS_KEPT_S, _SOONEST_REFETCH_S = 3600, 10
_log = logging.getLogger(__name__)


def refused(why: str) -> ForbiddenError:
    return ForbiddenError("sign-in", f"it was refused: {why}", "Start again from the link that you followed")


def short_hash(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def same(first: object, second: str) -> bool:
    return hmac.compare_digest(str(first).encode(errors="replace"), second.encode(errors="replace"))


def connection_to(url: str, settings: Settings) -> dict[str, Any]:
    """httpx2's options. These addresses come from the settings, or from a provider that the settings name."""
    address = httpx2.URL(url)
    if address.scheme != "https" and not is_loopback(address.host):
        raise InputError(url, "sign-in cannot go over plain HTTP", "Use its https address")
    return {"verify": trusting(settings), "timeout": 10, "trust_env": not is_loopback(address.host)}


def fetch_json(url: str, settings: Settings, token: str = "") -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        return dict(httpx2.get(url, headers=headers, **connection_to(url, settings)).raise_for_status().json())
    except (httpx2.HTTPError, ValueError, TypeError) as error:
        raise OutageError(httpx2.URL(url).host, "the sign-in service does not answer", "Try again shortly") from error


class Issuer:
    def __init__(self, name: str, client_id: str, keys_url: str, settings: Settings) -> None:
        self._name = name
        self._client_id = client_id
        self._keys_url = keys_url
        self._settings = settings
        self._keys: tuple[float, KeySet] | None = None

    def claims(self, token: str, nonce: str) -> dict[str, Any]:
        rules = jwt.JWTClaimsRegistry(
            leeway=self._settings.clock_leeway_s,
            iss={"essential": True, "value": self._name},
            aud={"essential": True, "value": self._client_id},
            sub={"essential": True},
            exp={"essential": True},
            iat={"essential": True},
        )
        try:
            try:
                claims = jwt.decode(token, self._key_set(_KEYS_KEPT_S), _ALGORITHMS).claims
            except InvalidKeyIdError:  # Its keys may have been rotated.
                claims = jwt.decode(token, self._key_set(_SOONEST_REFETCH_S), _ALGORITHMS).claims
            if isinstance(issued := claims.get("iat"), int | float) and issued > time.time():
                _log.warning("The clock of %s is at least %.1f s ahead.", self._name, issued - time.time())
            rules.validate(claims)
        except (JoseError, ValueError) as error:
            raise refused(f"its token is not valid ({getattr(error, 'error', 'malformed')})") from None
        has_other_audience = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
        if claims.get("azp", None if has_other_audience else self._client_id) != self._client_id:
            raise refused("its token is meant for another application")
        if not same(claims.get("nonce"), nonce):
            raise refused("its token belongs to another sign-in")
        return claims

    def person(self, claims: dict[str, Any]) -> str:
        return f"person:{short_hash(self._name, str(claims['sub']))}"

    def _key_set(self, oldest_s: float) -> KeySet:
        if self._keys is None or time.monotonic() - self._keys[0] > oldest_s:
            keys: Any = fetch_json(self._keys_url, self._settings)
            self._keys = (time.monotonic(), KeySet.import_key_set(keys))
        return self._keys[1]


def name_in(claims: dict[str, Any]) -> str:
    name = next((claims[key] for key in ("name", "preferred_username", "email") if claims.get(key)), "Unnamed")
    return CONTROL.sub("", str(name))[:MAX_NAME_CHARACTERS]


def as_list(claim: Any) -> Iterable[str]:
    return [str(item) for item in claim] if isinstance(claim, list) else [str(claim)] if claim else []

"""OpenID Connect's code flow, with PKCE."""

import secrets
from functools import cached_property
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import OAuth2Client

from lectern_core.errors import InputError, OutageError
from lectern_gateway.identity.id_tokens import Issuer, as_list, connection_to, fetch_json, name_in, refused, same
from lectern_gateway.operations.access import Caller
from lectern_gateway.operations.gateway import Gateway

LOGIN_S = 600


class Provider:
    def __init__(self, gateway: Gateway) -> None:
        self._settings, self._credentials = gateway.settings, gateway.catalogue.credentials

    def begin(self, destination: str) -> tuple[str, str]:
        """The address to send the browser to, and the state that it must bring back in a cookie."""
        endpoint = self._metadata["authorization_endpoint"]
        proofs = {"nonce": secrets.token_urlsafe(24), "code_verifier": secrets.token_urlsafe(48)}
        _, state = self._credentials.issue("login", "", LOGIN_S, proofs | {"destination": destination})
        with self._client() as client:
            return client.create_authorization_url(endpoint, state, **proofs)[0], state

    def finish(self, state: str, state_in_cookie: str, code: str) -> tuple[Caller, str]:
        """Who has signed in, and where they were going."""
        if not (same(state, state_in_cookie) and (login := self._credentials.spend(state, "login"))):
            raise refused("it has expired, or began in another browser")
        try:
            with self._client() as client:
                verifier = login.details["code_verifier"]
                token = client.fetch_token(self._metadata["token_endpoint"], code=code, code_verifier=verifier)
        except AuthlibBaseError as error:
            raise refused(f"the provider said {error.error}") from None
        except (httpx2.HTTPError, ValueError) as error:
            raise OutageError("sign-in", "the provider does not answer", "Try again shortly") from error
        claims = self._issuer.claims(token.get("id_token", ""), login.details["nonce"])
        # In this flow, a provider need not put more than the subject in its token.
        if endpoint := self._metadata.get("userinfo_endpoint"):
            more = fetch_json(endpoint, self._settings, token["access_token"])
            claims = more | claims if more.get("sub") == claims["sub"] else claims
        principals = {f"group:{group.lower()}" for group in as_list(claims.get(self._settings.oidc_groups_claim))}
        if claims.get("email") and claims.get("email_verified") in (True, "true"):
            principals.add(f"email:{claims['email'].lower()}")
        return Caller(self._issuer.person(claims), name_in(claims), frozenset(principals)), login.details["destination"]

    @cached_property
    def _metadata(self) -> dict[str, Any]:
        issuer = self._settings.oidc_issuer.rstrip("/")
        metadata = fetch_json(f"{issuer}/.well-known/openid-configuration", self._settings)
        if str(metadata.get("issuer")).rstrip("/") != issuer:
            raise InputError("LECTERN_OIDC_ISSUER", f"the provider calls itself {metadata.get('issuer')}", "Use that")
        return metadata

    @cached_property
    def _issuer(self) -> Issuer:
        return Issuer(
            self._metadata["issuer"], self._settings.oidc_client_id, self._metadata["jwks_uri"], self._settings
        )

    def _client(self) -> Any:
        settings = self._settings
        return OAuth2Client(
            settings.oidc_client_id,
            settings.oidc_client_secret or None,
            scope=settings.oidc_scopes,
            redirect_uri=f"{settings.url}/sign-in/callback",
            code_challenge_method="S256",
            **connection_to(self._metadata["token_endpoint"], settings),
        )

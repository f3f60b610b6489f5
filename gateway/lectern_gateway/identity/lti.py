"""LTI 1.3 as a tool: launches, and deep linking."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import httpx2
from joserfc import jwt
from joserfc.jwk import RSAKey
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from lectern_core.errors import InputError
from lectern_gateway.identity.id_tokens import Issuer, as_list, name_in, refused, same, short_hash
from lectern_gateway.identity.oidc import LOGIN_S
from lectern_gateway.operations.access import Caller
from lectern_gateway.operations.gateway import Gateway

_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEACHERS = {"Instructor", "ContentDeveloper", "Administrator", "Manager"}


class Platform(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    issuer: str
    client_id: str
    deployment_ids: list[str]
    auth_url: str
    keys_url: str
    trust_email: bool = False


@dataclass(frozen=True)
class Launch:
    person: Caller
    context: str
    """The principal of the LMS course's members. Its teachers also hold this with `:teacher` added."""
    title: str
    custom: Mapping[str, Any]
    selection: dict[str, Any] | None
    """What the answer to a deep linking request needs."""


class Tool:
    def __init__(self, gateway: Gateway) -> None:
        self._settings, self._credentials = gateway.settings, gateway.catalogue.credentials
        try:
            self._platforms = TypeAdapter(list[Platform]).validate_json(self._settings.lti_platforms)
        except ValidationError as error:
            fault = error.errors()[0]
            cause = f"{'.'.join(map(str, fault['loc'])) or 'its JSON'}: {fault['msg'].lower()}"
            raise InputError("LECTERN_LTI_PLATFORMS", cause, "See docs/lms.md") from None
        self._issuers = {
            (p.issuer, p.client_id): Issuer(p.issuer, p.client_id, p.keys_url, self._settings) for p in self._platforms
        }

    def begin(self, given: Mapping[str, str]) -> tuple[str, str]:
        """The address to send the browser to, and the state that it must bring back in a cookie."""
        platform = self._platform(given.get("iss", ""), given.get("client_id"))
        login = {"nonce": secrets.token_urlsafe(24), "client_id": platform.client_id}
        _, state = self._credentials.issue("launch", platform.issuer, LOGIN_S, login)
        asked = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        asked |= {name: given[name] for name in ("login_hint", "lti_message_hint") if name in given}
        asked |= login | {"state": state, "redirect_uri": f"{self._settings.url}/lti/launch"}
        return str(httpx2.URL(platform.auth_url).copy_merge_params(asked)), state

    def finish(self, state: str, state_in_cookie: str, id_token: str) -> Launch:
        if not (login := self._credentials.spend(state, "launch")):
            raise refused("it has expired, or was used before")
        platform = self._platform(login.subject, login.details["client_id"])
        issuer = self._issuers[platform.issuer, platform.client_id]
        claims = issuer.claims(id_token, login.details["nonce"])
        deployment = claims.get(f"{_CLAIM}deployment_id")
        kind = claims.get(f"{_CLAIM}message_type")
        context = claims.get(f"{_CLAIM}context") or {}
        if deployment not in platform.deployment_ids:
            raise refused(f"the deployment {deployment} is not registered")
        if claims.get(f"{_CLAIM}version") != "1.3.0" or kind not in ("LtiResourceLinkRequest", "LtiDeepLinkingRequest"):
            raise refused("it is not an LTI 1.3 launch or deep linking request")
        # Choosing a link stays in the LMS's frame, where cookies may be blocked. It starts no session, so needs none.
        if kind == "LtiResourceLinkRequest" and not same(state, state_in_cookie):
            raise refused("it began in another browser, or cookies are off")
        if not (context.get("id") and (roles := _course_roles(claims))):
            raise refused("you are not a member of this LMS course")
        members = f"lms:{short_hash(platform.issuer, platform.client_id, deployment, str(context['id']))}"
        principals = {members, f"{members}:teacher"} if roles & _TEACHERS else {members}
        if platform.trust_email and claims.get("email"):
            principals.add(f"email:{claims['email'].lower()}")
        selection = None
        if kind == "LtiDeepLinkingRequest":
            asked = claims.get(f"{_DEEP}deep_linking_settings") or {}
            if "ltiResourceLink" not in asked.get("accept_types", []) or not str(
                asked.get("deep_link_return_url")
            ).startswith("http"):
                raise refused("this place in the LMS takes no link to a tool")
            reply = {"iss": platform.client_id, "aud": platform.issuer, f"{_CLAIM}deployment_id": deployment}
            reply |= {f"{_DEEP}data": asked["data"]} if "data" in asked else {}
            selection = {"return_url": asked["deep_link_return_url"], "claims": reply}
        person = Caller(issuer.person(claims), name_in(claims), frozenset(principals))
        title = name_in({"name": context.get("title") or context.get("label")})
        return Launch(person, members, title, claims.get(f"{_CLAIM}custom") or {}, selection)

    def link_message(self, selection: Mapping[str, Any], title: str, custom: Mapping[str, str]) -> str:
        item = {"type": "ltiResourceLink", "title": title, "url": f"{self._settings.url}/lti/launch"}
        claims = selection["claims"] | {
            "iat": int(time.time()),
            "exp": int(time.time()) + LOGIN_S,
            "nonce": secrets.token_urlsafe(24),
            f"{_CLAIM}message_type": "LtiDeepLinkingResponse",
            f"{_CLAIM}version": "1.3.0",
            f"{_DEEP}content_items": [item | ({"custom": custom} if custom else {})],
        }
        return jwt.encode({"alg": "RS256", "kid": self._key.kid}, claims, self._key)

    def public_keys(self) -> dict[str, Any]:
        return {"keys": [self._key.as_dict(private=False)]}

    @cached_property
    def _key(self) -> RSAKey:
        def make() -> dict[str, Any]:
            return dict(RSAKey.generate_key(2048, {"alg": "RS256", "use": "sig"}, auto_kid=True).as_dict(private=True))

        return RSAKey.import_key(self._credentials.signing_key("lti", make))

    def _platform(self, issuer: str, client_id: str | None) -> Platform:
        found = [p for p in self._platforms if p.issuer == issuer and client_id in (None, p.client_id)]
        if len(found) != 1:
            raise refused("this LMS is not registered")
        return found[0]


def _course_roles(claims: dict[str, Any]) -> set[str]:
    """A role in the institution says nothing of this course. A sub-role counts as the role above it."""
    roles = as_list(claims.get(f"{_CLAIM}roles"))
    own = [role.removeprefix(_MEMBERSHIP) for role in roles if role.startswith(_MEMBERSHIP) or role.isalpha()]
    return {role.strip("#/").partition("#")[0] for role in own}

"""From secrets to callers: signing in and out, tokens, and invitations."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lectern_core.errors import NotFoundError
from lectern_core.v1.access_pb2 import Grant
from lectern_gateway.catalogue.credentials import Credential
from lectern_gateway.catalogue.journal import Act
from lectern_gateway.catalogue.records import Course, new_id
from lectern_gateway.operations.access import LOCAL_USER, STRANGER, Caller, Role, principal_of, sign_in_needed
from lectern_gateway.operations.gateway import Gateway

DAY_S = 24 * 3600
# A provider or an LMS is asked again each day whether someone still belongs. A guest has no one to ask.
SESSION_S, GUEST_SESSION_S, OPERATOR_SESSION_S = DAY_S / 2, 180 * DAY_S, 30 * DAY_S
_LINK_S = 15 * 60
_STALE = ("this link has expired, or has been withdrawn", "Ask for a new one")


def identity(caller: Caller) -> dict[str, Any]:
    """What a credential keeps of its holder."""
    return {"name": caller.name, "principals": sorted(caller.principals)}


class Sessions:
    def __init__(self, gateway: Gateway) -> None:
        self._catalogue = gateway.catalogue
        self._credentials = gateway.catalogue.credentials
        self._settings = gateway.settings

    def caller(self, token: str, session: str = "") -> Caller:
        """With sign-in off, the server is on loopback, and everyone is its operator."""
        if not self._settings.url:
            return LOCAL_USER
        found = (
            self._credentials.find(token, "token") if token else session and self._credentials.find(session, "session")
        )
        if token and not found:
            raise sign_in_needed()
        return self.holder(found) if found else STRANGER

    def holder(self, credential: Credential) -> Caller:
        details, settings = credential.details, self._settings
        principals = frozenset(details["principals"])
        administrators, lecturers = (
            {principal_of(name) for name in names.split(",") if name.strip()} & {credential.subject, *principals}
            for names in (settings.administrators, settings.lecturers)
        )
        return Caller(
            id=credential.subject,
            name=details["name"],
            principals=principals,
            is_administrator=bool(administrators) or credential.subject == LOCAL_USER.id,
            is_lecturer=bool(lecturers) or any(p.startswith("lms:") and p.endswith(":teacher") for p in principals),
            by_token=credential.kind == "token",
            ceiling=Role(details.get("ceiling", Role.OWNER)),
            only_course=details.get("course", ""),
        )

    def start(self, person: Caller, lifetime_s: float, replacing: str) -> str:
        """Gives the new session's secret."""
        self.end(replacing)
        return self._credentials.issue("session", person.id, lifetime_s, identity(person))[1]

    def end(self, session: str) -> None:
        if session:
            self._credentials.spend(session, "session")

    def update_tokens(self, subject: str, principals: Iterable[str]) -> None:
        """A token has the groups that its holder had at the latest sign-in."""
        for token in self._credentials.of(subject, "token"):
            self._credentials.amend(token, principals=sorted(principals))

    def operator_link(self) -> str:
        return f"{self._settings.url}/sign-in/link/{self._credentials.issue('link', LOCAL_USER.id, _LINK_S, {})[1]}"

    def follow_operator_link(self, secret: str, session: str) -> str:
        if not self._credentials.spend(secret, "link"):
            raise NotFoundError("sign-in", *_STALE)
        return self.start(LOCAL_USER, OPERATOR_SESSION_S, session)

    def invitation(self, secret: str) -> tuple[Course, str]:
        """Its course, and its principal there."""
        found = self._credentials.find(secret, "invitation")
        course = found and self._catalogue.course(found.subject)
        if not (found and course and f"invitation:{found.id}" in course.grants.to):
            raise NotFoundError("invitation", *_STALE)
        return course, f"invitation:{found.id}"

    def accept(self, secret: str, caller: Caller, session: str) -> tuple[Course, str | None]:
        """Someone known gets a lasting grant. Anyone else is a guest, who gets a new session that holds it."""
        course, principal = self.invitation(secret)
        if not caller.id or caller.id.startswith("guest:"):
            guest = caller if caller.id else Caller(f"guest:{new_id()}", "Guest")
            return course, self.start(
                replace(guest, principals=guest.principals | {principal}), GUEST_SESSION_S, session
            )
        with self._catalogue.changing(course.id, Act(caller.id, caller.name, "accept", principal)) as state:
            grants = state.course.grants.to
            if principal in grants and grants[principal].role > grants.get(caller.id, Grant()).role:
                grants[caller.id].CopyFrom(Grant(role=grants[principal].role, label=caller.name, via=principal))
        return course, None

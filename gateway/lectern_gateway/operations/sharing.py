"""Who may use a course, the caller's own tokens, and the log of changes."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from lectern_core.errors import InputError, NotFoundError
from lectern_core.limits import MAX_MEMBERS, MAX_TOKENS
from lectern_core.v1.access_pb2 import Grant
from lectern_gateway.catalogue.credentials import Credential
from lectern_gateway.catalogue.journal import AuditEntry
from lectern_gateway.catalogue.records import Course
from lectern_gateway.operations.access import EVERYONE, Role, principal_of, require, role_in
from lectern_gateway.operations.arguments import Label, Name, checked
from lectern_gateway.operations.gateway import Operations
from lectern_gateway.operations.sessions import DAY_S

RoleName = Literal["viewer", "editor", "owner"]
Days = Annotated[int, Field(ge=1, le=400)]


@dataclass(frozen=True)
class Member:
    principal: str
    role: str
    label: str


@dataclass(frozen=True)
class Invitation:
    principal: str
    """Remove this member to withdraw the invitation, and all that it gave."""
    url: str


@dataclass(frozen=True)
class Token:
    id: str
    label: str
    role: str
    course: str | None
    expires: float
    """In seconds since 1970."""
    secret: str | None = None
    """Given once, when it is made."""


class Sharing(Operations):
    def members(self, course: str) -> list[Member]:
        """The people, groups, invitations and LMS courses that have a role."""
        grants = sorted(self._course(course, Role.OWNER).grants.to.items(), key=lambda pair: (-pair[1].role, pair[0]))
        return [Member(principal, Role(grant.role).name.lower(), grant.label) for principal, grant in grants]

    @checked
    def share(self, course: str, principal: Name, role: RoleName = "viewer") -> None:
        """Give a role to an email address or a group. `everyone` makes the course public."""
        principal = principal_of(principal)
        with self._changing(course, Role.OWNER, "share", f"{principal} {role}") as state:
            grants = state.course.grants.to
            if principal == EVERYONE and role != "viewer":
                raise InputError(EVERYONE, "the public can only view", "Give it the role of viewer")
            if principal not in grants and not principal.startswith((EVERYONE, "email:", "group:")):
                raise InputError(principal, "this is not an email address or a group", "Send them an invitation")
            _refuse_past_limit(state.course)
            grants[principal].role, grants[principal].via = Role[role.upper()], ""
            self._refuse_lockout(state.course)

    def unshare(self, course: str, principal: str) -> None:
        """Take a role away. For an invitation, also from all who came in through it."""
        principal = principal_of(principal)
        if principal not in {member.principal for member in self.members(course)}:
            raise NotFoundError(principal, "the course has no such member", "List its members")
        with self._changing(course, Role.OWNER, "unshare", principal) as state:
            grants = state.course.grants.to
            for gone in [other for other, grant in grants.items() if principal in (other, grant.via)]:
                del grants[gone]
            self._refuse_lockout(state.course)

    @checked
    def invite(self, course: str, role: RoleName = "viewer", label: Label = "", days: Days = 180) -> Invitation:
        """Make a link that gives the role to whoever opens it within so many days."""
        found = self._course(course, Role.OWNER)
        invitation, secret = self._catalogue.credentials.issue("invitation", found.id, days * DAY_S, {})
        principal = f"invitation:{invitation.id}"
        with self._changing(course, Role.OWNER, "invite", f"{principal} {role}") as state:
            _refuse_past_limit(state.course)
            state.course.grants.to[principal].CopyFrom(Grant(role=Role[role.upper()], label=label))
        return Invitation(principal, f"{self._gateway.settings.url}/invitations/{secret}")

    @checked
    def withdraw(self, course: str, date: datetime.date | Literal[""]) -> None:
        """From this day on, only editors see the course. An empty date undoes that."""
        with self._changing(course, Role.OWNER, "withdraw", str(date)) as state:
            state.course.grants.withdrawn_on = str(date)

    def audit(self, course: str, limit: int = 100) -> list[AuditEntry]:
        """Who changed the course, newest first."""
        return self._catalogue.journal.audit(self._course(course, Role.OWNER).id, limit)

    def audit_all(self, limit: int = 100) -> list[AuditEntry]:
        """Every change, also of tokens and of deleted courses."""
        self._require_administrator()
        return self._catalogue.journal.audit(None, limit)

    def tokens(self) -> list[Token]:
        """Your API tokens."""
        self._require_session()
        return [_token(found) for found in self._catalogue.credentials.of(self._caller.id, "token")]

    @checked
    def create_token(self, label: Name, role: RoleName = "viewer", course: str | None = None, days: Days = 90) -> Token:
        """A token acts as you, with at most this role, and only in this course if one is named."""
        if len(self.tokens()) >= MAX_TOKENS:
            raise InputError(label, f"you have {MAX_TOKENS} tokens", "Revoke one")
        details = {
            "name": self._caller.name,
            # What an LMS or a link gave lasts only as long as its session.
            "principals": sorted(p for p in self._caller.principals if p.startswith(("email:", "group:"))),
            "label": label,
            "ceiling": Role[role.upper()],
            "course": self._course(course, Role.VIEWER).id if course else "",
        }
        act = self._act("create_token", label)
        return _token(*self._catalogue.credentials.issue("token", self._caller.id, days * DAY_S, details, act))

    def revoke_token(self, token: str) -> None:
        """Stop one of your tokens from working."""
        if token not in {found.id for found in self.tokens()}:
            raise NotFoundError(token, "you have no such token", "List your tokens")
        self._catalogue.credentials.revoke(token, self._act("revoke_token", token))

    def _require_session(self) -> None:
        is_person = bool(self._caller.id) and not (self._caller.by_token or self._caller.id.startswith("guest:"))
        require(self._caller, is_person, "tokens", "only someone who has signed in manages these", "Use the web pages")

    def _refuse_lockout(self, course: Course) -> None:
        if role_in(course, self._caller) < Role.OWNER:
            raise InputError(course.name, "you would no longer own it", "Have another owner make this change")


def _refuse_past_limit(course: Course) -> None:
    if len(course.grants.to) >= MAX_MEMBERS:
        raise InputError(course.name, f"it has {MAX_MEMBERS:,} members", "Share it with a group instead")


def _token(credential: Credential, secret: str | None = None) -> Token:
    details = credential.details
    role = Role(details["ceiling"]).name.lower()
    return Token(credential.id, details["label"], role, details["course"] or None, credential.expires, secret)

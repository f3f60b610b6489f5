"""Sessions, tokens, invitations and one-use tickets. Only a hash of each secret is stored."""

import contextlib
import hashlib
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Select, bindparam, select
from sqlalchemy.exc import IntegrityError

from lectern_gateway.catalogue import journal
from lectern_gateway.catalogue.database import Database
from lectern_gateway.catalogue.records import new_id
from lectern_gateway.catalogue.rows import LastAnswers, records, row_of
from lectern_gateway.catalogue.tables import credentials, signing_keys

Kind = Literal["session", "token", "invitation", "link", "login", "launch", "picker"]
_WITH_HASH = select(credentials).where(credentials.c.hash == bindparam("hashed"))


@dataclass(frozen=True)
class Credential:
    id: str
    hash: str
    kind: str
    subject: str
    expires: float
    details: dict[str, Any]


class Credentials:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._with_hash = LastAnswers(lambda hashed: self._read(_WITH_HASH, hashed=hashed))

    def issue(
        self, kind: Kind, subject: str, lifetime_s: float, details: dict[str, Any], act: journal.Act | None = None
    ) -> tuple[Credential, str]:
        """Also gives the secret, which cannot be had again."""
        secret = secrets.token_urlsafe(32)
        credential = Credential(new_id(), _hash(secret), kind, subject, time.time() + lifetime_s, details)
        with self._database.writing() as connection:
            connection.execute(credentials.delete().where(credentials.c.expires < time.time()))
            connection.execute(credentials.insert(), row_of(credential))
            journal.write(connection, "", act, [])
        return credential, secret

    def find(self, secret: str, *kinds: Kind) -> Credential | None:
        return next((c for c in self._with_hash(_hash(secret)) if c.kind in kinds and c.expires > time.time()), None)

    def spend(self, secret: str, kind: Kind) -> Credential | None:
        """Of any number of callers, one gets it."""
        found = self.find(secret, kind)
        return found if found and self.revoke(found.id) else None

    def of(self, subject: str, kind: Kind) -> list[Credential]:
        live = select(credentials).where(credentials.c.expires > time.time()).order_by(credentials.c.expires)
        return self._read(live.filter_by(subject=subject, kind=kind))

    def amend(self, credential: Credential, **details: Any) -> None:
        with self._database.writing() as connection:
            connection.execute(
                credentials.update().filter_by(id=credential.id).values(details=credential.details | details)
            )

    def revoke(self, credential_id: str, act: journal.Act | None = None) -> bool:
        with self._database.writing() as connection:
            journal.write(connection, "", act, [])
            return bool(connection.execute(credentials.delete().filter_by(id=credential_id)).rowcount)

    def signing_key(self, name: str, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """Made once, and shared by every replica."""
        while True:
            with self._database.reading() as connection:
                if key := connection.scalar(select(signing_keys.c.key).filter_by(name=name)):
                    return dict(key)
            with contextlib.suppress(IntegrityError), self._database.writing() as connection:
                connection.execute(signing_keys.insert().values(name=name, key=make()))

    def _read(self, query: Select[Any], **given: str) -> list[Credential]:
        with self._database.reading() as connection:
            return records(connection, Credential, query, **given)


def _hash(secret: str) -> str:
    """Secrets are 256 random bits, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

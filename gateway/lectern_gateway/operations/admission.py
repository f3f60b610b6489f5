"""Lets a request in: finds its caller, and holds that caller to a rate."""

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from lectern_core.errors import BusyError, SignInError
from lectern_gateway.operations.access import Caller
from lectern_gateway.operations.gateway import Gateway
from lectern_gateway.operations.sessions import Sessions


class Admission:
    def __init__(self, gateway: Gateway) -> None:
        self._sessions = Sessions(gateway)
        self._rate = RateLimitItemPerMinute(gateway.settings.requests_per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def admit(self, token: str, session: str, address: str) -> Caller:
        """Those who are not signed in share the allowance of their address."""
        try:
            caller = self._sessions.caller(token, session)
        except SignInError:
            self._count(address)
            raise
        if not caller.is_administrator:
            self._count(caller.id or address)
        return caller

    def _count(self, who: str) -> None:
        if not self._limiter.hit(self._rate, who):
            raise BusyError("this request", f"it is past {self._rate.amount:,} a minute", "Wait a minute")

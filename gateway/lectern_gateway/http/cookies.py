"""Cookies that hold secrets. Under HTTPS, their prefix stops a sibling site from setting them."""

from fastapi import Request, Response


def _is_secure(request: Request) -> bool:
    return bool(request.app.state.gateway.settings.url.startswith("https:"))


def _full_name(request: Request, name: str) -> str:
    return f"{'__Host-' * _is_secure(request)}lectern-{name}"


def cookie(request: Request, name: str) -> str:
    return request.cookies.get(_full_name(request, name), "")


def set_cookie(
    request: Request, response: Response, name: str, value: str, lifetime_s: float, *, cross_site: bool = False
) -> None:
    response.set_cookie(
        _full_name(request, name),
        value,
        int(lifetime_s),
        secure=cross_site or _is_secure(request),
        httponly=True,
        samesite="none" if cross_site else "lax",
    )

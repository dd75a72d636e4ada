"""Keeping other sites out, and the page from reaching them."""

import re
from collections.abc import Collection
from ipaddress import ip_address

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]{1,5})?", re.ASCII)


def is_our_host(host: str, names: Collection[str]) -> bool:
    """Another site can point a name of its own at this machine, but cannot own its number."""
    match = _HOST.fullmatch(host.lower())
    if not match:
        return False
    try:
        ip_address(match[1] or match[2])
    except ValueError:
        return match[2] in names
    return True


def is_our_page(origin: str, host: str) -> bool:
    return origin.lower() == f"http://{host.lower()}"


def safety_headers(host: str | None) -> dict[str, str]:
    """`host` has passed `is_our_host`."""
    policy = (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self' 'unsafe-inline'",  # xterm.js writes style elements
        "font-src 'self'",
        "img-src 'self'",
        # Older Safari does not count a socket as 'self', and a policy cannot name an IPv6 address.
        f"connect-src 'self' ws://{host}" if host and "[" not in host else "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    )
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "Server": "tressette",
        "X-Content-Type-Options": "nosniff",
    }

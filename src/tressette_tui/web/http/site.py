"""Who is asking: keeping other sites out, and believing a proxy only if it is ours."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from aiohttp import web

from tressette_tui.web.limits import HERE

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]{1,5})?", re.ASCII)
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Site:
    """How the server is reached."""

    names: Collection[str]  # besides its numeric addresses
    public_url: str | None = None  # as `origin_of` gives it
    proxy: str | None = None  # its address, if it is not on this machine

    def host(self, request: web.Request) -> str | None:
        """The request's Host, unless it is another site's name for this machine."""
        host = request.headers.get("Host", "")
        public = urlsplit(self.public_url or "").hostname or ""
        return host if is_our_host(host, {*self.names, public}) else None

    def url(self, request: web.Request) -> str:
        """Where the one who asks finds the page, with no slash at the end."""
        return self.public_url or f"http://{request.host.lower()}"

    def is_our_page(self, request: web.Request) -> bool:
        origin = request.headers.get("Origin", "").lower()
        return origin in (self.url(request), f"http://{request.host.lower()}")

    def address(self, request: web.Request) -> str:
        """Whose limits the request counts against."""
        peer = _network(request.remote or "") or HERE
        if not self.public_url or peer != (_network(self.proxy) if self.proxy else HERE):
            return peer
        # The proxy writes the last one. Those before it are whatever the visitor sent.
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).rpartition(",")[2]
        return _network(forwarded.strip()) or HERE

    def safety_headers(self, request: web.Request) -> dict[str, str]:
        # Older Safari does not count a socket as 'self', and a policy cannot name an IPv6 address.
        url = self.url(request) if self.host(request) else ""
        socket = "ws" + url.removeprefix("http") if url and "[" not in url else ""
        policy = (
            "default-src 'none'",
            *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "manifest")),
            f"connect-src 'self' {socket}".strip(),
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


def origin_of(url: str) -> str:
    """The URL as a browser writes it in `Origin`. A ValueError says what is wrong with it."""
    try:
        parts = urlsplit(url.strip())
        port, name = parts.port, (parts.hostname or "").rstrip(".").encode("idna").decode()
    except ValueError:
        raise ValueError("its name or port is malformed") from None
    if parts.scheme not in _DEFAULT_PORTS:
        raise ValueError("it must start with https:// or http://")
    host = f"[{name}]" if ":" in name else name
    if not _HOST.fullmatch(host) or parts.username is not None:
        raise ValueError("its name or port is malformed")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("the game needs a name of its own, with no path after it")
    ending = "" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{ending}"


def _network(text: str) -> str | None:
    """One household has one IPv4 address, or a whole /64 of IPv6."""
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return HERE
    return str(address if address.version == 4 else ip_network((int(address), 64), strict=False))

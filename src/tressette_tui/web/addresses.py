"""Where the server listens, and the addresses that lead there. Nothing is sent to find them."""

import socket
from ipaddress import IPv4Address, ip_address

# Containers, virtual machines and tunnels: a phone in the same house reaches none of them.
_VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun"),
    *("vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "zt"),
)


def listen(host: str, port: int) -> socket.socket:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    both = address[0] == "::" and socket.has_dualstack_ipv6()
    return socket.create_server(address, family=family, dualstack_ipv6=both)


def own_names(host: str) -> set[str]:
    """The names that no other site can give this machine."""
    return {"localhost", host.lower().rstrip("."), socket.gethostname().lower(), local_name()}


def local_name() -> str:
    """The name by which multicast DNS finds this machine on a home network."""
    return socket.gethostname().lower().split(".")[0] + ".local"


def url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def from_here(bound: str) -> str:
    """The address by which this machine reaches a server bound there."""
    return "127.0.0.1" if ip_address(bound).is_unspecified else bound


def for_phones(bound: str) -> list[str]:
    """The addresses by which other devices reach a server bound there, the likeliest first."""
    if not ip_address(bound).is_unspecified:
        return [] if ip_address(bound).is_loopback else [bound]
    import ifaddr
    import psutil

    # An adapter that is unplugged may keep a fixed address.
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (_is_virtual(adapter.nice_name, entry.nice_name), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4 and entry.nice_name not in down
    ]
    usable = [entry for entry in found if not (entry[1].is_loopback or entry[1].is_link_local)]
    real = [address for virtual, address in usable if not virtual]
    return [str(address) for address in sorted(real or [a for _, a in usable], key=_unlikeliness)]


def _is_virtual(*names: str) -> bool:
    """Windows has two names: its "Ethernet 2" may be a "VirtualBox Host-Only Ethernet Adapter"."""
    return any(name.lower().startswith(_VIRTUAL) for name in names)


def _unlikeliness(address: IPv4Address) -> tuple[bool, bool]:
    return not address.is_private, not str(address).startswith("192.168.")

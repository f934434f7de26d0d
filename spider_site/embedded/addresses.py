"""This machine's own names and addresses. Finding them sends no packet."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

Address = IPv4Address | IPv6Address
# Interfaces that only containers and virtual machines on this machine can reach.
_INTERNAL = ("docker", "br-", "veth", "virbr", "podman")


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    # Routers and multicast DNS add these endings.
    return [name, short, *(f"{short}.{ending}" for ending in ("local", "lan", "home.arpa"))]


def reachable_at(bound: Address) -> list[Address]:
    """The addresses that a listener answers on, the likeliest for a phone first."""
    if not bound.is_unspecified:
        return [bound]
    found = [
        (adapter.name.startswith(_INTERNAL), ip_address(_text(ip)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 or bound.version == 6
    ]
    found.sort(key=lambda it: (it[1].is_loopback, it[1].is_link_local, it[0], it[1].version))
    return [address for _, address in found]


def _text(ip: ifaddr.IP) -> str:
    return ip.ip if isinstance(ip.ip, str) else ip.ip[0]


def as_host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def hosts_at(bound: str) -> list[str]:
    return [as_host(address) for address in reachable_at(ip_address(bound))]

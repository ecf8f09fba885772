"""Where phones can reach this server. Read afresh each time, because a laptop moves."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Containers, virtual machines and tunnels have addresses too, but no phone is on them.
VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tailscale", "tun", "utun", "v")
LOCAL_NAMES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".fritz.box")


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the club's Wi-Fi first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def is_local_name(domain: str) -> bool:
    """True unless a stranger could own the name, and point it here to read our pages."""
    try:
        ip_address(domain.strip("[]"))
    except ValueError:
        return "." not in domain or domain.endswith(LOCAL_NAMES)
    return True


def _is_loopback(domain: str) -> bool:
    return domain in {"localhost", "[::1]", "0.0.0.0"} or domain.startswith("127.")


def phone_origins(request: HttpRequest) -> list[str]:
    """Best first. Empty while only this computer can reach the server."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    domain, port = split_domain_port(request.get_host())
    if not _is_loopback(domain):
        return [f"{request.scheme}://{request.get_host()}"]
    return [f"http://{address}:{port or 80}" for address in lan_addresses() if settings.LAN]


def shareable(request: HttpRequest, path: str) -> str:
    """The address of `path` for a link or QR code that another device will open."""
    origins = phone_origins(request) or [f"{request.scheme}://{request.get_host()}"]
    return origins[0] + path


def client_address(request: HttpRequest) -> str:
    if settings.PUBLIC_URL and (forwarded := request.headers.get("X-Forwarded-For")):
        # Our proxy wrote the last entry. The visitor can write any of the others.
        return forwarded.rpartition(",")[2].strip()
    return str(request.META["REMOTE_ADDR"])

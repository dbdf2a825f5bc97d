"""Which of this machine's addresses a phone at the same table is likely to reach."""

import re
from ipaddress import IPv4Address, ip_network

import ifaddr

_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|zt|br-|veth|virbr|vmnet|vbox|bridge)|docker|vpn|virtual|vmware|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)
"""The names of adapters for VPNs, containers and virtual machines."""
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The ranges that routers and hotspots give out, the commonest first."""


def likely_addresses() -> dict[str, str]:
    """Each with the name of its adapter, the likeliest first."""
    found = {
        IPv4Address(ip.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }

    def doubt(address: IPv4Address) -> tuple[bool, list[bool]]:
        return bool(_VIRTUAL.search(found[address])), [address not in network for network in _HOME_NETWORKS]

    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    return {str(address): found[address] for address in sorted(usable, key=doubt)}

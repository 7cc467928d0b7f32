"""Brings up the ramdisk's network: network.py NETWORK_DATA. Without that file, every link asks for DHCP."""

import ipaddress
import json
import subprocess
import sys
from pathlib import Path


def ip(*words):
    subprocess.run(["ip", *map(str, words)], check=True)


def cards():
    """The names of the machine's network cards, by MAC address."""
    links = [link for link in Path("/sys/class/net").iterdir() if (link / "device").exists()]
    return {(link / "address").read_text().strip(): link.name for link in links}


def add_bond(link, name, names):
    options = {
        "mode": link.get("bond_mode"),
        "miimon": link.get("bond_miimon", 100),
        "xmit_hash_policy": link.get("bond_xmit_hash_policy"),
    }
    ip("link", "add", name, "type", "bond", *[word for pair in options.items() if pair[1] for word in pair])
    if link.get("ethernet_mac_address"):
        ip("link", "set", name, "address", link["ethernet_mac_address"])
    for member in link["bond_links"]:
        ip("link", "set", names[member], "down")
        ip("link", "set", names[member], "master", name)


def add_links(links):
    """Returns the kernel's name for each link's ID. Cards come first, then the bonds on them, then VLANs."""
    names = {}
    present = cards()
    for number, link in enumerate(sorted(links, key=lambda link: {"bond": 1, "vlan": 2}.get(link["type"], 0))):
        if link["type"] == "bond":
            name = f"bond.{number}"
            add_bond(link, name, names)
        elif link["type"] == "vlan":
            name = f"vlan.{number}"
            ip("link", "add", "link", names[link["vlan_link"]], "name", name, "type", "vlan", "id", link["vlan_id"])
        else:
            address = link["ethernet_mac_address"].lower()
            if address not in present:
                sys.exit(f"network_data names {address}, but this machine's cards are {', '.join(present)}.")
            name = present[address]
        if link.get("mtu"):
            ip("link", "set", name, "mtu", link["mtu"])
        ip("link", "set", name, "up")
        names[link["id"]] = name
    return names


def with_prefix(address, netmask):
    """The format writes IPv6 netmasks in full as well, which `ip` does not take."""
    if "/" in address or not netmask:
        return address
    return f"{address}/{int(ipaddress.ip_address(netmask)).bit_count()}"


def add_static(network, name):
    ip("address", "add", with_prefix(network["ip_address"], network.get("netmask")), "dev", name)
    for route in network.get("routes", []):
        destination = with_prefix(route["network"], route.get("netmask"))
        ip("route", "append", destination, "via", route["gateway"], "dev", name, "onlink")


def start_dhcp(names):
    # An address that a link gives itself would only mislead the agent.
    subprocess.run(["dhcpcd", "--background", "--noipv4ll", "--allowinterfaces", ",".join(names)], check=True)


def apply(data):
    names = add_links(data["links"])
    services = list(data.get("services", []))
    dynamic = []
    for network in data["networks"]:
        services += network.get("services", [])
        if network["type"] in ("ipv4", "ipv6"):
            add_static(network, names[network["link"]])
        else:
            dynamic.append(names[network["link"]])
    servers = "".join(f"nameserver {service['address']}\n" for service in services if service["type"] == "dns")
    # dhcpcd writes the first file anew, and begins it with the second.
    for file in ["/etc/resolv.conf", "/etc/resolv.conf.head"]:
        Path(file).write_text(servers)
    if dynamic:
        start_dhcp(dynamic)


if __name__ == "__main__":
    file = Path(sys.argv[1])
    if file.exists():
        apply(json.loads(file.read_text()))
    else:
        start_dhcp(["*"])

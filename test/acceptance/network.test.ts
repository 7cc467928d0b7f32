import { ensureCloudInits } from "../../scripts/setup/cloud-init";
import { sshKeyPair } from "../lib/network/keys";
import { imageBlock, proxy, workspace } from "./support";
import { netplanOf } from "./support/cloud-init";
import { availableMachine, deployByHand, system } from "./support/systems";

const { key, secret } = sshKeyPair("me@example");
const [SECOND, THIRD] = ["fe:54:00:00:00:02", "fe:54:00:00:00:03"];

/** The bond's cards are not known until the first apply. */
const hcl = (uuid: string, resourceClass: string) => `
resource "ironic_allocation" "a" {
  resource_class  = "${resourceClass}"
  candidate_nodes = ["${uuid}"]
}
resource "ironic_deployment" "a" {
  node_uuid           = ironic_allocation.a.node_uuid
  on_change           = "rebuild"
  hostname            = "worker-0"
  ssh_authorized_keys = [file("id.pub")]
  ${imageBlock()}
  network {
    nic {
      mac_address = "${THIRD}"
      mtu         = 4000
    }
    bond {
      name             = "uplink"
      mac_addresses    = concat(ironic_allocation.a.mac_addresses, ["${SECOND}"])
      mode             = "802.3ad"
      mtu              = 9000
      xmit_hash_policy = "layer3+4"
      lacp_rate        = "fast"
    }
    vlan {
      name = "prod"
      link = "uplink"
      id   = 110
      mtu  = 1500
    }
    address {
      link    = "prod"
      cidr    = "192.0.2.11/24"
      gateway = "192.0.2.1"
    }
    address {
      link    = "prod"
      cidr    = "2001:db8::11/64"
      gateway = "2001:db8::1"
    }
    address {
      link = "${THIRD}"
      dhcp = true
    }
    route {
      destination = "198.51.100.0/24"
      gateway     = "192.0.2.254"
      metric      = 50
    }
    dns = ["192.0.2.53"]
  }
}`;

const edit = (w, from, to) => w.write(w.read("main.tf").replace(from, to));

test.concurrent(
  "cloud-init makes the bond, VLAN and routes of the drive, and only a real change installs",
  async () => {
    const [{ host, uuid, resource_class }, p] = [await availableMachine(), await proxy()];
    const w = workspace(hcl(uuid, resource_class), { url: p.url }).write(`\uFEFF${key}\r\n`, "id.pub");
    const { changes } = await w.plan();
    expect(changes.at(-1).after.addresses).toEqual(["192.0.2.11", "2001:db8::11"]);
    await w.apply("tfplan");

    const { metaData, networkData } = host.configDrive;
    expect(metaData).toMatchObject({ hostname: "worker-0", public_keys: { "key-0": key } });
    for (const tree of Object.values(ensureCloudInits())) {
      const netplan = await netplanOf(tree, networkData, { eth0: host.mac, eth1: SECOND, eth2: THIRD });
      expect(netplan.ethernets).toMatchObject({
        eth0: { mtu: 9000 },
        eth1: { mtu: 9000 },
        eth2: { mtu: 4000, dhcp4: true },
      });
      expect(netplan.bonds).toEqual({
        bond0: {
          interfaces: ["eth0", "eth1"],
          macaddress: host.mac,
          mtu: 9000,
          parameters: {
            mode: "802.3ad",
            "lacp-rate": "fast",
            "mii-monitor-interval": "100",
            "transmit-hash-policy": "layer3+4",
          },
        },
      });
      expect(netplan.vlans["bond0.110"]).toMatchObject({
        link: "bond0",
        id: 110,
        mtu: 1500,
        addresses: ["192.0.2.11/24", "2001:db8::11/64"],
        nameservers: { addresses: ["192.0.2.53"] },
        routes: [
          { to: "0.0.0.0/0", via: "192.0.2.1" },
          { to: "198.51.100.0/24", via: "192.0.2.254", metric: 50 },
          { to: "::/0", via: "2001:db8::1" },
        ],
      });
    }

    p.clear();
    w.write(`${key}\n`, "id.pub");
    await edit(edit(w, SECOND, "FE54.0000.0002"), "2001:db8::11", "2001:DB8:0::11").apply();
    expect(p.verbs()).toEqual([]);
    await w.expectEmptyPlan();

    const plan = await edit(w, "192.0.2.11", "192.0.2.12").plan();
    expect(plan.warnings).toMatch(/root disk overwritten.*The change to network needs a new installation/s);
    await w.apply("tfplan");
    expect(p.verbs()).toEqual(["rebuild"]);
    expect(JSON.stringify(host.configDrive.networkData)).toContain("192.0.2.12");
    expect(w.state("ironic_deployment.a").addresses).toEqual(["192.0.2.12", "2001:db8::11"]);
  },
);

test.concurrent("a plan shows every mistake while the cards are unknown, and never a private key", async () => {
  const text = hcl("node", "class")
    .replace("110", "5000")
    .replace('"192.0.2.1"', '"192.0.2.255"')
    .replace("on_change ", 'metadata = { hostname = "other" }\non_change ');
  const w = workspace(text).write(secret, "id.pub");
  const { errors, stdout } = await w.run(["plan", "-json"]);
  for (const fault of ["network.vlan[0].id", "broadcast", "metadata.hostname", "This is a private key"]) {
    expect(errors).toContain(fault);
  }
  expect(stdout).not.toContain(secret.split("\n")[2]);

  const raw = await w.write(system("node", "", "network_data = { version = 2 }")).plan();
  expect(raw.warnings).toContain("network_data looks malformed");
});

test.concurrent("an imported system takes a network on trust", async () => {
  const [{ uuid }, p] = [await availableMachine(), await proxy()];
  await deployByHand(uuid);
  const body = `hostname = "a"\nnetwork {\naddress {\nlink = "${THIRD}"\ncidr = "192.0.2.11/24"\n}\n}`;
  const w = workspace(`${system(uuid, "", body)}\nimport {\nto = ironic_deployment.a\nid = "${uuid}"\n}`, {
    url: p.url,
  });
  await w.apply();
  expect([p.verbs(), w.state("ironic_deployment.a").addresses]).toEqual([[], ["192.0.2.11"]]);
  await w.expectEmptyPlan();
});

// For CDKTF 0.21, change "cdktn" to "cdktf" in both imports.
import { readFileSync } from "node:fs";
import { App, TerraformOutput, TerraformStack, TerraformVariable } from "cdktn";
import { BareMetalHost, HostGroup, type HostDeployment, IronicProvider } from "terraform-provider-ironic/cdktn";

interface Machine {
  name: string;
  bmcAddress: string;
  macAddress: string;
}

interface Site {
  name: string;
  ironicUrl: string;
  image: { url: string; checksum: string };
  /** Whether disks are erased before a node becomes available. */
  automatedClean: boolean;
  controller: Machine;
  pool: Machine[];
  workers: number;
}

const site = JSON.parse(readFileSync("site.json", "utf8").trim()) as Site;

const app = new App();
const stack = new TerraformStack(app, "cluster");
new IronicProvider(stack, "ironic", { url: site.ironicUrl });

// Variables keep the credentials out of the synthesized files.
const username = new TerraformVariable(stack, "bmc_username", { type: "string" });
const password = new TerraformVariable(stack, "bmc_password", { type: "string", sensitive: true });

const machine = ({ name, bmcAddress, macAddress }: Machine) => ({
  name,
  bmc: { address: bmcAddress, username: username.stringValue, password: password.stringValue },
  port: [{ address: macAddress }],
  automatedClean: site.automatedClean,
});

const deployment: HostDeployment = {
  image: site.image,
  onChange: "reinstall",
  userData: ({ name }) => `#!/bin/sh\necho "${name} booted as \${HOSTNAME}" > /etc/motd\n`,
  metadata: ({ name, index, nodeName }) => ({ hostname: name, index, node: nodeName }),
  networkData: ({ macAddress }) => ({
    links: [{ id: "boot", type: "phy", ethernet_mac_address: macAddress() }],
    networks: [{ id: "boot", network_id: "boot", link: "boot", type: "ipv4_dhcp" }],
    services: [],
  }),
};

new BareMetalHost(stack, "controller", {
  ...machine(site.controller),
  // This deletes the volumes that the machine has now.
  raid: { hardwareVolume: [{ name: "os", level: "1", sizeGb: 100 }] },
  rootDevice: { size: 100 },
  bios: { virtualization: true },
  deployment,
});

// Without a deployment, a host is only made available.
const pool = site.pool.map((one) => new BareMetalHost(stack, one.name, { ...machine(one), resourceClass: site.name }));

const workers = new HostGroup(stack, "workers", {
  name: `${site.name}-worker`,
  replicas: site.workers,
  resourceClass: site.name,
  candidateNodes: pool.map(({ ironicNode }) => ironicNode.id),
  // Over the racks that the nodes name in their `extra`, if they do.
  spread: { by: "rack" },
  // A new image reaches one worker at a time.
  deployment: { ...deployment, rollout: { maxUnavailable: 1 } },
});

new TerraformOutput(stack, "worker_nodes", { value: workers.hosts.map(({ nodeName }) => nodeName) });

app.synth();

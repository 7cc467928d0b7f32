// For CDKTF 0.21, change "cdktn" to "cdktf" in both imports.
import { readFileSync } from "node:fs";
import { App, TerraformOutput, TerraformStack, TerraformVariable } from "cdktn";
import {
  BareMetalHost,
  HostGroup,
  type HostDeployment,
  IronicProvider,
  sensitiveVariable,
} from "terraform-provider-ironic/cdktn";
import { type Host, readHosts } from "terraform-provider-ironic/inventory";

const site = JSON.parse(readFileSync("site.json", "utf8").trim()) as { name: string; workers: number };

const app = new App();
const stack = new TerraformStack(app, "cluster");
// It connects by the IRONIC_* variables.
new IronicProvider(stack, "ironic");

const machine = ({ name, request: { settings } }: Host) => ({
  name,
  bmc: {
    address: settings.bmc!.address,
    username: settings.bmc!.username ?? undefined,
    password: sensitiveVariable(stack, "bmc_password"),
  },
  port: settings.ports?.map(({ address }) => ({ address })),
});

const url = new TerraformVariable(stack, "image_url", { type: "string" }).stringValue;

const deployment: HostDeployment = {
  image: { url, checksum: `${url}.sha256` },
  onChange: "reinstall",
  userData: ({ name }) => ({ runcmd: [`echo "${name} booted as \${HOSTNAME}" > /etc/motd`] }),
  metadata: ({ name, index, nodeName }) => ({ hostname: name, index, node: nodeName }),
  networkData: ({ macAddress }) => ({
    links: [{ id: "boot", type: "phy", ethernet_mac_address: macAddress() }],
    networks: [{ id: "boot", network_id: "boot", link: "boot", type: "ipv4_dhcp" }],
    services: [],
  }),
};

// The first machine of the sheet is the controller, and the others are the workers' pool.
void readHosts("rack.csv").then(({ hosts: [controller, ...others] }) => {
  new BareMetalHost(stack, "controller", {
    ...machine(controller),
    // This deletes the volumes that the machine has now.
    raid: { hardwareVolume: [{ name: "os", level: "1", sizeGb: 100 }] },
    bios: { virtualization: true },
    deployment,
  });

  // Without a deployment, a host is only made available.
  const pool = others.map((one) => new BareMetalHost(stack, one.name, { ...machine(one), resourceClass: site.name }));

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
});

// Takes the README's picture: the real `status --web`, in Chromium, before a stand-in for Ironic with made-up machines.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { serve } from "../lab/http";
import { CLAIM, HARDWARE, hardwareRecord, MEMBER, memberOf, type Node, nodeWith, TICKET } from "../lib/ironic/model";
import { UNKNOWN_HARDWARE } from "../lib/redfish";
import { isolatedEnvironment } from "../server/host";
import { launchBrowser } from "./setup/browser";
import { projectRoot, runScript } from "./setup/project";
import { buildProvider } from "./setup/provider";

const RACKS = 3;
const ROLES = [
  ...Array<string>(3).fill("master"),
  ...Array<string>(15).fill("worker"),
  ...Array<string>(6).fill("spare"),
];

const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

function machine(role: string, index: number): Node {
  const number = index - ROLES.indexOf(role);
  const hardware = { ...UNKNOWN_HARDWARE, model: "Virtual R650", firmware: { bios: index === 7 ? "1.8.2" : "1.9.0" } };
  const place = { rack: `A${(index % RACKS) + 1}`, u: 40 - 2 * Math.floor(index / RACKS) };
  const extra = { ...place, ...HARDWARE.entry(hardwareRecord(hardware, { raid_config: {} })) };
  const idle = nodeWith({ uuid: String(index), name: `${role}-${number}`, resource_class: "baremetal", extra });
  if (role === "spare") {
    if (number === 1)
      return { ...idle, provision_state: "clean failed", last_error: "The disk /dev/sdb does not answer." };
    return { ...idle, provision_state: "available", power_state: "power off" };
  }
  const isInTurn = role === "worker" && [8, 9].includes(number);
  const isNew = role === "master" || number < 10;
  const ticket = isInTurn ? ({ phase: "taken", id: "1", work: "installation", lease_seconds: 20 } as const) : undefined;
  return {
    ...idle,
    provision_state: isInTurn ? "wait call-back" : "active",
    provision_updated_at: minutesAgo(isInTurn ? 12 - number : 60),
    power_state: "power on",
    deploy_step: isInTurn ? { interface: "deploy", step: "write_image" } : {},
    instance_info: {
      image_source: `https://images.example/os-${isNew ? 2 : 1}.qcow2`,
      ...CLAIM.entry({ phase: "ready", id: "1", keys: [] }),
    },
    extra: { ...extra, ...MEMBER.entry(memberOf({ rollout: { group: `${role}s` } })), ...TICKET.entry(ticket) },
  };
}

runScript(async () => {
  const headers = { "x-openstack-ironic-api-minimum-version": "1.1", "x-openstack-ironic-api-maximum-version": "1.96" };
  const ironic = await serve(({ query }) => ({
    status: 200,
    headers,
    body: { nodes: query.has("provision_state") ? [] : ROLES.map(machine), drivers: [{ name: "redfish" }] },
  }));
  const status = spawn(buildProvider(), ["status", "--web", "--url", ironic.url], {
    env: isolatedEnvironment(),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const browser = await launchBrowser();
  try {
    const [url] = (await once(createInterface(status.stdout), "line", { signal: AbortSignal.timeout(30_000) })) as [
      string,
    ];
    const page = await browser.newPage({ viewport: { width: 1180, height: 400 } });
    await page.goto(url);
    await page.waitForSelector(".machine");
    await page.screenshot({ path: join(projectRoot, "docs/fleet.png"), fullPage: true });
  } finally {
    status.kill();
    await Promise.all([browser.close(), ironic.close()]);
  }
});

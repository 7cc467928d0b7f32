import { isIPv6 } from "node:net";
import type { HostEntry, Report } from "../../../lib/inventory/hosts";
import { IronicError, parseHostname } from "../../../lib/ironic/model";
import { show } from "../../../lib/problem";
import type { DeploymentArguments } from "./arguments";
import { Expression, type HclBlock } from "./hcl";
import type { Variables } from "./variables";

/** What `--image` and its companions ask of every host that gets a system. */
export interface System {
  image: { url: string; checksum?: string };
  sshKeys: string[];
  /** Absent for no probe. */
  readyPort: number | undefined;
}

const DEFAULT_GROUP = "hosts";

const local = (name: string) => new Expression(`local.${name}`);

export const portOf = (text: string) => (/^[1-9]\d*$/.test(text) && Number(text) <= 65535 ? Number(text) : undefined);

/** The image and the keys are written once, so that a new image is one edit. */
export function systemLocals({ image, sshKeys }: System, variables: Variables): HclBlock {
  const attributes = {
    image_url: variables.url(image.url, "image_url", "hosts"),
    image_checksum: image.checksum && variables.url(image.checksum, "image_checksum", "hosts"),
    ssh_authorized_keys: sshKeys.length > 0 ? sshKeys : undefined,
  };
  return { head: ["locals"], attributes };
}

/** The host as one that gets a system, unless it runs one, is broken, is a spare, or its file wants it off. */
export function withSystem(host: HostEntry, report: Report): HostEntry {
  if (host.running || host.unhealthy) return host;
  if (host.spare) return { ...host, inspect: "once" };
  if (host.power === "power off") {
    report.note(host.place, "A host that is offline does not get the image of --image.");
    return host;
  }
  if (host.deployment) report.note(host.place, "A host whose file names an image keeps it in place of --image.");
  const { inspect, power, ...rest } = host;
  return { ...rest, ...(!host.neverInspect && { inspect: "once" }), deployment: host.deployment ?? {} };
}

/** What the system adds to a host's own deployment. */
export function systemArguments(host: HostEntry, name: string, system: System, report: Report): DeploymentArguments {
  const { image, deploy_steps, instance_info } = host.deployment ?? {};
  const hasOwnImage = Boolean(image ?? deploy_steps ?? instance_info?.boot_iso);
  const shared = { url: local("image_url"), checksum: system.image.checksum && local("image_checksum") };
  return {
    ...(!hasOwnImage && { image: shared }),
    hostname: hostnameOf(host, name, report),
    ssh_authorized_keys: system.sshKeys.length > 0 ? local("ssh_authorized_keys") : undefined,
    ready: readyBlock(host, system, report),
    // "Web" and "web" are one role, and two groups would take two of its hosts down at once.
    rollout: { group: host.role?.toLowerCase() ?? DEFAULT_GROUP, max_unavailable: 1 },
  };
}

function hostnameOf({ hostname, place }: HostEntry, name: string, report: Report): string {
  const wanted = hostname ?? name;
  try {
    return parseHostname(wanted);
  } catch (error) {
    if (!(error instanceof IronicError)) throw error;
    const plain = (name.toLowerCase().match(/[a-z\d]+/g) ?? []).join("-");
    report.note(place, `${show(wanted)} is not a host name, so its system is called ${show(plain)}.`);
    return plain;
  }
}

/** A sheet's own cell wins over `--ready`. */
function readyBlock(host: HostEntry, system: System, report: Report) {
  const { ready, place } = host;
  if (ready?.toLowerCase() === "none") return undefined;
  if (ready && !portOf(ready)) return ready.includes("://") ? { url: ready } : { tcp: ready };
  const port = ready ?? system.readyPort;
  if (!port) return undefined;

  const [ip] = staticIps(host);
  if (ip) return { tcp: `${isIPv6(ip) ? `[${ip}]` : ip}:${port}` };
  report.note(place, "A host without a static address gets no ready block, so an apply does not wait for its system.");
  return undefined;
}

/** The addresses as they are written, whether or not they are valid. */
export function staticIps({ network }: HostEntry): string[] {
  const addresses = (network && "settings" in network && network.settings.address) || [];
  return addresses.flatMap(({ cidr }) => cidr?.split("/")[0] ?? []);
}

/** It reads the deployments themselves, and so follows later edits. `systems` is a list or a map of them. */
export function ansibleInventory(systems: string): string {
  return `
output "ansible_inventory" {
  description = "An inventory in Ansible's YAML format, with a group for each role."
  value = yamlencode({ all = { children = {
    for group, members in { for system in ${systems} : replace(system.rollout[0].group, "/\\\\W/", "_") => system... } :
    group => { hosts = {
      for system in members :
      system.hostname => { ansible_host = try(system.addresses[0], system.hostname), ironic_node_uuid = system.id }
    } }
  } } })
}
`;
}

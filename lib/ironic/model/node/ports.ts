import { isBlank, matches, withoutBlanks, type JsonObject, type Optional } from "../../../json";
import { parseMac } from "../../../mac";
import { IronicError } from "../errors/errors";
import { mapOps } from "../wire/owned-keys";
import type { Port } from "../wire/replies";
import type { PatchOp } from "../wire/requests";

export interface PortSettings extends Optional<Omit<Port, "uuid" | "node_uuid" | "address">> {
  /** The MAC address, in any usual spelling. */
  address: string;
}

/** What Ironic assumes for each field, and so what removing it goes back to. */
const DEFAULTS = {
  name: null,
  pxe_enabled: true,
  is_smartnic: false,
  physical_network: null,
  portgroup_uuid: null,
  local_link_connection: {},
};

export function macOf({ address }: Pick<PortSettings, "address">): string {
  const mac = parseMac(address);
  if (!mac) throw new IronicError(`${JSON.stringify(address)} is not a MAC address such as "52:54:00:12:34:56".`);
  return mac;
}

/** The addresses of these ports, with those that boot first. */
export function macsOf(ports: readonly PortSettings[]): string[] {
  const boots = (port: PortSettings) => Number(port.pxe_enabled ?? DEFAULTS.pxe_enabled);
  return ports.toSorted((a, b) => boots(b) - boots(a)).map(macOf);
}

/** The body that creates this port, less its node. */
export function portBody(port: PortSettings): JsonObject {
  return withoutBlanks<JsonObject[string]>({
    ...port,
    address: macOf(port),
    local_link_connection: comparable(port.local_link_connection),
  });
}

export function portOps(actual: Port, wanted: PortSettings, previous?: PortSettings): PatchOp[] {
  const ops = mapOps("extra", {
    actual: actual.extra,
    wanted: withoutBlanks(wanted.extra ?? {}),
    previous: withoutBlanks(previous?.extra ?? {}),
  });
  if (actual.address !== macOf(wanted)) ops.push({ op: "add", path: "/address", value: macOf(wanted) });
  for (const field of Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[]) {
    if (isBlank(wanted[field]) && isBlank(previous?.[field])) continue;
    const value = comparable(isBlank(wanted[field]) ? DEFAULTS[field] : wanted[field]) ?? null;
    // A field that the pinned API version does not show is written when it changes.
    const current = actual[field] === undefined ? previous?.[field] : actual[field];
    if (!matches(value, comparable(current))) ops.push({ op: "add", path: `/${field}`, value });
  }
  return ops;
}

/** Whether Ironic allows the change only in maintenance, once the node has been made available. */
export function isRestrictedPortChange(ops: readonly PatchOp[]): boolean {
  return ops.some((op) => !/^\/(extra|name)/.test(op.path));
}

/** A port field in Ironic's spelling, which differs only for a switch's MAC address. */
export function comparable(value: JsonObject[string] | undefined): JsonObject[string] | undefined {
  const link = value as { switch_id?: unknown } | null | undefined;
  if (typeof link?.switch_id !== "string") return value;
  return { ...(value as JsonObject), switch_id: parseMac(link.switch_id) ?? link.switch_id.toLowerCase() };
}

import { asAutodetected, parseMac, type Node } from "../../../../lib/ironic/model";
import { pick, type JsonObject } from "../../../../lib/json";
import { asTextMap } from "../../../common";
import type { Connection } from "../../../connection";
import { sameJson, type ReadArgs } from "../../../plugin";
import { readNode, type NodeState } from "../../node";
import { observedExtra, type TextMap } from "../values";
import { NodeV1Diagnostics } from "./diagnostics";
import { perServerDefault, type NodeV1, type NodeV1Schema } from "./schema";
import { asNode, lastingPower, readable } from "./translate";

export async function readNodeV1(args: ReadArgs<NodeV1Schema, Connection>): Promise<NodeV1 | null> {
  const { prior, connection, diagnostics, signal } = args;
  if (connection.pending) return prior;
  const ours = { ...asNode(readable(prior), {}), target_power_state: lastingPower(prior.target_power_state) };
  const found = await readNode({ ...args, prior: ours, diagnostics: new NodeV1Diagnostics(diagnostics) });
  const node = found && (await connection.snapshot.node(prior.id, signal));
  if (!found || !node) return found && prior;

  // This type cannot allow a reboot, so on a deployed node a repair would fail every apply.
  if (!sameJson(found.bios, ours.bios)) {
    diagnostics.warn(
      `The BIOS of node ${node.name ?? node.uuid} differs from bios_settings`,
      "No plan reboots a node for that by itself. To apply the settings again, apply clean = false and then true.",
      ["bios_settings"],
    );
  }
  const texts = (values: JsonObject | null) => values && asTextMap(values);
  const powerDrifted = found.target_power_state !== ours.target_power_state;
  return {
    ...prior,
    ...filledIn(asAutodetected(node, prior.deploy_interface)),
    ...pick(found, ["resource_class", "replace_warning"]),
    name: prior.name && node.name,
    driver: node.driver,
    // Ironic stores it in lower case.
    ...(prior.conductor_group?.toLowerCase() === node.conductor_group && pick(prior, ["conductor_group"])),
    driver_info: texts(found.driver_info),
    properties: texts(found.properties),
    root_device: texts(found.root_device),
    extra: observedExtra(prior.extra, found.extra),
    ports: prior.ports && prior.ports.flatMap((port) => observedPort(port, found.port)),
    target_power_state: powerDrifted ? found.target_power_state : prior.target_power_state,
  };
}

/** What the old provider read from Ironic. It had "" for null, and expressions rely on that. */
export function filledIn(node: Node) {
  return {
    ...perServerDefault((name) => node[name] ?? ""),
    id: node.uuid,
    instance_uuid: node.instance_uuid ?? "",
    provision_state: node.provision_state,
    power_state: node.power_state ?? "",
  };
}

function observedPort(ours: TextMap, ports: NodeState["port"]): TextMap[] {
  const mac = parseMac(ours.address ?? "");
  if (!mac) return [ours];
  const port = ports.find(({ address }) => parseMac(address) === mac);
  if (!port) return [];
  return [ours.pxe_enabled ? { ...ours, pxe_enabled: String(port.pxe_enabled) } : ours];
}

import { imageUrlIn, isDeployed, type Node, nodeLabel } from "../../../lib/ironic/model";
import { asText, NO_PREVIEW } from "../../common";
import type { Connection } from "../../connection";
import { DiagnosticError, type ImportArgs, type PartialStateOf } from "../../plugin";
import { nodeToImport } from "../node";
import { ownerFoundOn } from "../shared/systems";
import { justImported, memoryOfDeployment, rememberDeployment } from "./memory";
import type { DeploymentSchema, DeploymentState } from "./schema";

export async function importDeployment(args: ImportArgs<Connection>): Promise<PartialStateOf<DeploymentSchema>> {
  const node = await nodeToImport(args);
  if (!isDeployed(node)) {
    throw new DiagnosticError(
      "Nothing to import",
      `Node ${nodeLabel(node)} is ${node.provision_state}, and runs no system.`,
    );
  }
  rememberDeployment(args.privateState, {
    ...memoryOfDeployment(node, ownerFoundOn(node)),
    imported: true,
    keeps: true,
  });
  justImported(args.connection).add(node.uuid);
  const vifs = await attachedVifs(args, node);
  return {
    id: node.uuid,
    node_uuid: node.uuid,
    name: asText(node.instance_info.display_name),
    image: imageOn(node),
    vifs: vifs.length > 0 ? vifs : null,
    protected: node.protected || null,
    pending: [],
    on_destroy: "keep",
    ...NO_PREVIEW,
  };
}

function imageOn({ instance_info: info }: Node): DeploymentState["image"] {
  const url = asText(imageUrlIn(info));
  if (!url) return null;
  return {
    url,
    checksum: asText(info.image_os_hash_value ?? info.image_checksum),
    format: asText(info.image_disk_format),
    verify: null,
    live_iso: info.image_source ? null : true,
  };
}

async function attachedVifs({ connection, signal }: ImportArgs<Connection>, node: Node): Promise<string[]> {
  const takesVifs = Boolean(node.network_interface) && node.network_interface !== "noop";
  return takesVifs ? connection.engine.client.nodes.vifs(node.uuid, { signal }) : [];
}

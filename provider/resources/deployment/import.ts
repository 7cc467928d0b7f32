import { isDeployed, nodeLabel } from "../../../lib/ironic/model";
import { asText, NO_FORECAST } from "../../common";
import type { Connection } from "../../connection";
import { DiagnosticError, type ImportArgs, type PartialStateOf } from "../../plugin";
import { findNode } from "../node";
import { ownerFoundOn } from "../systems";
import { justImported, memoryOfDeployment, rememberDeployment } from "./memory";
import type { DeploymentSchema } from "./schema";

export async function importDeployment(args: ImportArgs<Connection>): Promise<PartialStateOf<DeploymentSchema>> {
  const node = await findNode(args);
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
  const { image_source, image_os_hash_value, image_checksum, image_disk_format, display_name } = node.instance_info;
  const url = asText(image_source);
  return {
    id: node.uuid,
    node_uuid: node.uuid,
    name: asText(display_name),
    image: url
      ? {
          url,
          checksum: asText(image_os_hash_value ?? image_checksum),
          format: asText(image_disk_format),
          verify: null,
        }
      : null,
    protected: node.protected || null,
    on_change: "replace",
    on_destroy: "keep",
    ...NO_FORECAST,
  };
}

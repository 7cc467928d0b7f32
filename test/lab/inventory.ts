import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { LabAddress } from "./lab";

/**
 * Ironic 21.4 stores an inventory only when the separate inspector service has made one.
 * This puts one in its database as that service would have, for Ironic to serve.
 */
export async function storeInventory(lab: LabAddress, node: string, inventory: object): Promise<void> {
  const port = Number(readFileSync(join(lab.folder, "inventory.port"), "utf8"));
  const answer = await text(connect(port, "127.0.0.1").end(`${node}\n${JSON.stringify(inventory)}`));
  if (answer !== "stored") throw new Error(`Could not store an inventory for ${node}. Does that node exist?`);
}

import { nodeLabel } from "../../lib/ironic/model";
import type { Connection } from "../connection";
import type { Connected } from "../plugin";

/** Fences a node that a failover has left, and warns if its machine may still run. */
export async function fence({ connection, diagnostics, signal }: Connected<Connection>, uuid: string): Promise<void> {
  const running = await connection.engine.allocations.failover.fence(uuid, signal);
  if (!running) return;
  diagnostics.warn(
    `Node ${nodeLabel(running)} could not be powered off`,
    "If the machine starts again, its old system has the same name and addresses as the one that replaces it.\n" +
      "Keep it off, or off the network, until it has been undeployed.",
  );
}

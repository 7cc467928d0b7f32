import { Pool } from "../../../lib/ironic/engine";
import type { AllocationRequest } from "../../../lib/ironic/planner";
import { Mutex } from "../../../lib/mutex";
import type { Connection } from "../../connection";
import { perConnection } from "../../per-connection";
import type { Connected } from "../../plugin";

/** One look for the whole plan, so that two hosts never count on the same spare. */
const spares = perConnection(({ engine }: Connection) => ({
  pool: new Pool(engine.reader),
  mutex: new Mutex(),
}));

/** Counts on a free node for a host that is to move. Returns nothing if there is one, and else why there is none. */
export async function findShortage({ connection, signal }: Connected<Connection>, request: AllocationRequest) {
  const { pool, mutex } = spares(connection);
  const countOnSpare = async () => {
    const { nodes, coming, shortage } = await pool.choices(request, signal);
    const spare = nodes[0] ?? coming[0];
    if (spare) pool.take(spare.uuid, request);
    return spare ? undefined : shortage;
  };
  // Hosts are planned in parallel, and each must see which spare the one before it counts on.
  return mutex.run(countOnSpare, signal);
}

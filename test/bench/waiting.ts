import { clonedNode, cloneFleet, fleetConfiguration } from "../lab/clone";
import { directApi } from "./direct";
import { atMost, type Figure, median, requestsFromNow, seconds } from "./measure";
import { type Programs, withLab, workspace } from "./workspace";

const SIZE = 200;
// The fake driver sleeps twice in a deployment, for a random time in this range, and holds a worker throughout.
const settings = {
  fake: { deploy_delay: "12,36" },
  conductor: { workers_pool_size: 2 * SIZE, automated_clean: false },
};

export function waiting(programs: Programs): Promise<Figure[]> {
  return withLab({ settings }, async (lab) => {
    const original = workspace(programs, lab, fleetConfiguration("original", {}));
    await original.apply();
    await cloneFleet(lab, original.state(), SIZE);
    const deployments = `
resource "ironic_deployment" "host" {
  count     = ${SIZE}
  node_uuid = format("${clonedNode(0).slice(0, -4)}%04d", count.index)
}`;
    const requests = requestsFromNow(lab);
    await workspace(programs, lab, deployments).apply(`-parallelism=${SIZE}`);
    const served = requests();

    const listed = await directApi(lab.url)("GET", "/nodes?provision_state=active&fields=uuid,provision_updated_at");
    const nodes: { uuid: string; provision_updated_at: string }[] = listed.nodes;
    if (nodes.length !== SIZE) throw new Error(`Only ${nodes.length} nodes are active.`);
    const ends = nodes.map((node) => Date.parse(node.provision_updated_at) / 1000);
    // The provider has noticed a node when it has read it as finished.
    const lags = nodes.map(
      ({ uuid }, n) => served.find(({ at, path }) => at > ends[n]! && path.endsWith(uuid))!.at - ends[n]!,
    );

    // From when the last deployment has begun, and has been read once, until the first ends.
    const last = served.findLast(({ method }) => method === "PUT")!;
    const from = served.find(({ at, path }) => at > last.at && last.path === `${path}/states/provision`)!.at;
    const span = Math.min(...ends) - from;
    if (span < 5) throw new Error("The machine is too slow: the first deployment ended as the last one began.");
    const polls = served.filter(({ at }) => at > from && at < from + span).length;
    return [
      atMost(
        `${SIZE} nodes waiting on slow deployments`,
        polls / span,
        3,
        "requests a second",
        `over ${seconds(span)}`,
      ),
      atMost("  a finished node noticed, at worst", Math.max(...lags), 2, "s", `median ${seconds(median(lags))}`),
    ];
  });
}

import { deployDirectly, directApi } from "./direct";
import { type Figure, median, ratio, requestsFromNow, timed } from "./measure";
import { type Programs, withLab, workspace } from "./workspace";

const hex = (value: number) => value.toString(16).padStart(2, "0");

/** Nodes that are inspected, allocated and deployed. `batch` keeps the names and addresses of several runs apart. */
export const hosts = (count: number, batch: number) => `
resource "ironic_node" "host" {
  count          = ${count}
  name           = "host-${batch}-\${count.index}"
  driver         = "fake-hardware"
  resource_class = "bench"
  inspect        = true
  port { address = format("52:54:00:00:${hex(batch)}:%02x", count.index) }
}
resource "ironic_allocation" "host" {
  count           = ${count}
  name            = "host-${batch}-\${count.index}"
  resource_class  = "bench"
  candidate_nodes = [ironic_node.host[count.index].id]
}
resource "ironic_deployment" "host" {
  count         = ${count}
  node_uuid     = ironic_allocation.host[count.index].node_uuid
  instance_info = { image_source = "http://127.0.0.1/os.raw" }
}`;

interface Race {
  count: number;
  rounds: number;
  /** The baseline polls at each of these intervals, in milliseconds, and its best one counts. */
  pauses: number[];
  limit: number;
}

export function lifecycle(programs: Programs, { count, rounds, pauses, limit }: Race): Promise<Figure[]> {
  return withLab({}, async (lab) => {
    const call = directApi(lab.url);
    let batch = 0;
    const counted = async (work: () => Promise<unknown>) => {
      const requests = requestsFromNow(lab);
      return { seconds: await timed(work), requests: requests().length };
    };
    const directly = (nodes: number, pause: number) => {
      const mine = ++batch;
      const deploy = (n: number) =>
        deployDirectly(call, `host-${mine}-${n}`, `52:54:00:00:${hex(mine)}:${hex(n)}`, pause);
      return Promise.all(Array.from({ length: nodes }, (_, n) => deploy(n)));
    };
    // Ironic's first requests load its code.
    await directly(3, 50);

    const runs: { pause?: number; seconds: number; requests: number }[] = [];
    for (let round = 0; round < rounds; round++) {
      for (const pause of pauses) runs.push({ pause, ...(await counted(() => directly(count, pause))) });
      const ours = workspace(programs, lab, hosts(count, ++batch));
      runs.push(await counted(() => ours.apply(`-parallelism=${Math.max(count, 10)}`)));
    }
    const typical = (pause?: number) => {
      const alike = runs.filter((run) => run.pause === pause);
      return { seconds: median(alike.map((run) => run.seconds)), requests: median(alike.map((run) => run.requests)) };
    };
    const [ours, baseline] = [typical(), pauses.map(typical).sort((a, b) => a.seconds - b.seconds)[0]!];
    return [
      ratio(`${count} nodes inspected, allocated, deployed`, ours.seconds, baseline.seconds, limit),
      { what: "  requests", measured: `${ours.requests} against ${baseline.requests}` },
    ];
  });
}

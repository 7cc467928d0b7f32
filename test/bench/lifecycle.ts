import { hex, hosts } from "./configurations";
import { deployDirectly, directApi } from "./direct";
import { atMost, type Figure, IDLE, median, ratio, requestsFromNow, seconds, timed } from "./measure";
import { type Programs, withIdleProvider, withLab, workspace } from "./workspace";

interface Race {
  count: number;
  rounds: number;
  /** The baseline polls at each of these intervals, in milliseconds, and its best one counts. */
  pauses: number[];
  limit: number;
  mostRequests?: number;
}

export function lifecycle(programs: Programs, { count, rounds, pauses, limit, mostRequests }: Race): Promise<Figure[]> {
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
    const idle: number[] = [];
    const apply = (under: Programs) =>
      workspace(under, lab, hosts(count, ++batch)).apply(`-parallelism=${Math.max(count, 10)}`);
    for (let round = 0; round < rounds; round++) {
      for (const pause of pauses) runs.push({ pause, ...(await counted(() => directly(count, pause))) });
      runs.push(await counted(() => apply(programs)));
      idle.push((await apply(withIdleProvider(programs))).seconds);
    }
    const typical = (pause?: number) => {
      const alike = runs.filter((run) => run.pause === pause);
      return { seconds: median(alike.map((run) => run.seconds)), requests: median(alike.map((run) => run.requests)) };
    };
    const [ours, baseline] = [typical(), pauses.map(typical).sort((a, b) => a.seconds - b.seconds)[0]!];
    return [
      ratio(`${count} nodes inspected, allocated, deployed`, ours.seconds, baseline.seconds, limit),
      mostRequests
        ? atMost("  requests", ours.requests, mostRequests, "requests", `against ${baseline.requests}`)
        : { what: "  requests", measured: `${ours.requests} against ${baseline.requests}` },
      { what: IDLE, measured: `${seconds(median(idle))}, ${(median(idle) / baseline.seconds).toFixed(2)} times` },
    ];
  });
}

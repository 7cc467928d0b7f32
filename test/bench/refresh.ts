import { clonedNode } from "../lab/clone";
import { directApi } from "./direct";
import { atMost, type Figure, IDLE, median, ratio, requestsFromNow, seconds, timed } from "./measure";
import { type Programs, seed, withIdleProvider, withLab } from "./workspace";

/** Every host has a port, an allocation and a deployment, and the workspace owns the whole fleet. */
const deployed = { deployed: true };

export function plan(programs: Programs): Promise<Figure[]> {
  return withLab({}, async (lab) => {
    const owning = await seed(programs, lab, 500, deployed);
    const fleet = owning(500);
    const requests = requestsFromNow(lab);
    await fleet.plan();
    const { length } = requests();
    const idle = owning(500, withIdleProvider(programs));
    const rounds: number[][] = [];
    for (let round = 0; round < 3; round++) {
      const times = [];
      for (const one of [fleet, idle])
        times.push((await one.plan()).seconds, (await one.plan("-refresh=false")).seconds);
      rounds.push(times);
    }
    const typical = (column: number) => median(rounds.map((times) => times[column]!));
    const floor = `${seconds(typical(2))}, ${(typical(2) / typical(3)).toFixed(2)} times its own -refresh=false`;
    return [
      ratio("Plan with no changes, 500 hosts", typical(0), typical(1), 1.3),
      atMost("  requests", length, 40, "requests"),
      { what: IDLE, measured: floor },
    ];
  });
}

export async function largeFleet(programs: Programs): Promise<Figure[]> {
  const small = await withLab({}, async (lab) => (await seed(programs, lab, 500, deployed))(500).watchedPlan());
  return withLab({}, async (lab) => {
    const owning = await seed(programs, lab, 5000, deployed);
    let requests = requestsFromNow(lab);
    const large = await owning(5000).watchedPlan();
    const { length } = requests();
    const idle = await owning(5000, withIdleProvider(programs)).watchedPlan();
    const figures = [
      ratio("Plan with no changes, 5,000 hosts: provider CPU against 500", large.cpu, small.cpu, 12),
      atMost("  provider CPU", large.cpu, 12, "s"),
      atMost("  provider memory", large.megabytes, 250, "MB", `${small.megabytes.toFixed(0)} MB at 500`),
      { what: "  whole plan", measured: `${seconds(large.seconds)}, ${length} requests` },
      {
        what: IDLE,
        measured: `${seconds(idle.seconds)}; provider CPU ${seconds(idle.cpu)}, ${idle.megabytes.toFixed(0)} MB`,
      },
    ];

    const few = owning(5);
    requests = requestsFromNow(lab);
    const refreshed = await few.plan();
    const served = requests();
    const lists = served.filter(({ path }) =>
      /^\/v1\/(nodes|ports|allocations)(\/detail)?($|\?(?!.*node=))/.test(path),
    );
    const extra = refreshed.seconds - (await few.plan("-refresh=false")).seconds;
    const call = directApi(lab.url);
    const direct = await timed(() => Promise.all([0, 1, 2, 3, 4].map((n) => call("GET", `/nodes/${clonedNode(n)}`))));
    const detail = `${served.length} requests add ${seconds(extra)}; 5 direct GETs take ${seconds(direct)}`;
    return [...figures, atMost("5 hosts in a fleet of 5,000", lists.length, 0, "lists", detail)];
  });
}

export function bios(programs: Programs): Promise<Figure[]> {
  return withLab({}, async (lab) => {
    const size = 100;
    const fleet = (await seed(programs, lab, size, { bios: true }))(size);
    const measure = async () => {
      const requests = requestsFromNow(lab);
      const { seconds } = await fleet.plan();
      return { seconds, reads: requests().filter(({ path }) => path.includes("/bios")).length };
    };
    const first = await measure();
    await fleet.apply("-refresh-only");
    const later = await measure();
    const cost = ((first.seconds - later.seconds) / size) * 1000;
    return [
      { what: "BIOS of 200 settings, for each node", measured: `${first.reads / size} request, ${cost.toFixed(0)} ms` },
      atMost("  once a refresh is saved", later.reads, 0, "requests"),
    ];
  });
}

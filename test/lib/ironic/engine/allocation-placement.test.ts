import { encodeRecord, firstRecord } from "../../../../lib/ironic/backend/record";
import { Engine } from "../../../../lib/ironic/engine";
import { fingerprint, nodeWith } from "../../../../lib/ironic/model";
import { virtualClock } from "../../../simulation/clock";

const range = (length) => Array.from({ length }, (_, index) => index);
const uuidOf = (index) => `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`;

/** A back end with these available nodes, named n-0, n-1 and so on, which it lists in reverse. */
function site(nodes) {
  const clock = virtualClock();
  const machines = nodes.map((values, index) => {
    const free = { uuid: uuidOf(index), name: `n-${index}`, resource_class: "c", provision_state: "available" };
    const record = encodeRecord(firstRecord(nodeWith({ ...free, ...values })));
    return { id: String(index), record, power: "off", installed: false, job: null };
  });
  const inspected = [];
  const unused = () => true;
  const backend = {
    ...Object.fromEntries(["register", "changeBmc", "forget", "power", "install", "wipe"].map((key) => [key, unused])),
    list: () => structuredClone(machines).reverse(),
    read: (id) => structuredClone(machines[id]),
    store: (id, record, previous) => machines[id].record === previous && Boolean((machines[id].record = record)),
    inventory: (id) => (inspected.push(id), { architecture: "x86_64", cpus: 8 * Number(id), memoryMb: 1, disks: [] }),
  };
  function run() {
    const engine = new Engine({ backend, clock });
    /** The index of the node that the request gets, or the error. */
    const place = (name, request = {}) =>
      engine.allocations.allocate({ name, resource_class: "c", ...request }).then(
        ({ node_uuid }) => Number(node_uuid.slice(-12)),
        ({ message }) => message,
      );
    return { engine, place, lists: jest.spyOn(engine.client.nodes, "select") };
  }
  return { clock, inspected, run, ...run() };
}

test("a group that is larger than the number of calls at once uses up a short pool, from few lists", async () => {
  const { clock, place, lists } = site(Array(27).fill({}));
  const unstarted = range(30).map((index) => (29 + index * 7) % 30);
  const results = [];
  async function slot() {
    while (unstarted.length > 0) {
      const index = unstarted.shift();
      await clock.sleep(100 + index);
      results[index] = await place(`w-${index}`);
    }
  }
  await Promise.all(range(10).map(slot));
  expect(results.filter(Number.isInteger).sort((a, b) => a - b)).toEqual(range(27));
  expect(results.filter((result) => !Number.isInteger(result))).toEqual(
    Array(3).fill(expect.stringContaining("27 taken already")),
  );
  expect(lists.mock.calls.length).toBeLessThanOrEqual(4);
});

test("hosts that come together take the nodes in order, from one list", async () => {
  const { place, lists } = site(Array(12).fill({}));
  const indexes = range(12).reverse();
  expect(await Promise.all(indexes.map((index) => place(`w-${index}`)))).toEqual(indexes);
  expect(lists).toHaveBeenCalledTimes(1);
});

test("a short pool fails the last names among those that come together", async () => {
  const { place } = site(Array(10).fill({}));
  const results = await Promise.all(
    range(12)
      .reverse()
      .map((index) => place(`w-${index}`)),
  );
  expect(results.reverse()).toEqual([...range(10), ...Array(2).fill(expect.stringContaining("10 taken already"))]);
});

test("an inventory is read once, and only for a node that it decides about", async () => {
  const { place, inspected } = site([{}, {}, {}, { properties: { cpus: 64 } }, { maintenance: true }]);
  const request = { selector: { min_cpus: 16 } };
  expect(await Promise.all([place("a", request), place("b", request)])).toEqual([2, 3]);
  expect(await place("c", request)).toMatch(/1 not meeting min_cpus = 16: "n-1"\n {2}1 not known to meet/);
  expect(inspected.sort()).toEqual(["0", "1", "2"]);
});

test("two clients that want the same node each get one", async () => {
  const { place, run } = site([{}, {}, {}]);
  const request = { exclude_nodes: ["n-0"] };
  expect((await Promise.all([place("a", request), run().place("b", request)])).sort()).toEqual([1, 2]);
});

test("a group counts the members of earlier runs, and those that have joined it by an update", async () => {
  const { engine, place, run } = site(["a", "a", "a", "b", "b", "c"].map((rack) => ({ extra: { rack } })));
  const request = { spread: { group: "g", by: "rack" } };
  const first = { name: "w-0", resource_class: "c" };
  const { uuid, extra } = await engine.allocations.allocate(first);
  expect(extra.terraform).toEqual({ version: 1, phase: "ready", fingerprint: fingerprint(first) });
  await engine.allocations.update(uuid, { ...first, ...request }, first, {});
  expect(await place("w-1", request)).toBe(3);
  const later = run();
  expect(await Promise.all([2, 3, 4].map((index) => later.place(`w-${index}`, request)))).toEqual([5, 1, 4]);
  await engine.allocations.update(uuid, first, { ...first, ...request }, {});
  expect((await engine.client.allocations.get(uuid)).extra).toEqual(extra);
});

test("ensure keeps a node that fits or is not known not to, and refuses any other", async () => {
  const { allocations } = site([{ properties: { cpus: 4 } }]).engine;
  const ensure = (request) => allocations.ensure({ name: "a", resource_class: "c", ...request });
  const { uuid } = await ensure({ selector: { min_cpus: 4 } });
  const joined = await ensure({ selector: { min_disk_gb: 9 }, spread: { group: "g", by: "rack" } });
  expect(joined).toMatchObject({ uuid, extra: { terraform: { group: "g" } } });
  await expect(ensure({ selector: { min_cpus: 8 } })).rejects.toThrow("has 4 CPUs and so does not meet min_cpus = 8");
  await expect(ensure({ exclude_nodes: ["n-0"] })).rejects.toThrow("which the request excludes");
});

test("a request that is given up while it waits takes no node, and holds nobody up", async () => {
  const { engine, place, clock } = site([{}]);
  const controller = new AbortController();
  const first = engine.allocations.allocate({ name: "a", resource_class: "c" }, { signal: controller.signal });
  const second = place("b");
  await clock.sleep(100);
  controller.abort(new Error("Stopped"));
  await expect(first).rejects.toThrow("Stopped");
  expect(await second).toBe(0);
});

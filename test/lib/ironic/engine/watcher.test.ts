import { setMaxListeners } from "node:events";
import { ApiError, ConnectionError } from "../../../../lib/ironic/api/errors";
import { Reader } from "../../../../lib/ironic/engine/reads/reader";
import { Watcher } from "../../../../lib/ironic/engine/reads/watcher";

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());
const pass = jest.advanceTimersByTimeAsync;

const sleep = (milliseconds, signal) =>
  new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    setTimeout(() => resolve(signal.removeEventListener("abort", abort)), milliseconds);
  });

/** A watcher with a waiter on each of so many nodes, which have been in these states for ten seconds. */
async function crowd(size, states = ["deploying"]) {
  const nodes = Array.from({ length: size }, (_, n) => ({
    ...{ uuid: String(n), name: `node-${n}`, provision_state: states[n % states.length], reservation: "conductor" },
    ...{ clean_step: {}, deploy_step: {}, service_step: {} },
  }));
  const requests = [];
  const ironic = { nodes, requests, listError: undefined, results: new Map(), stop: new AbortController() };
  setMaxListeners(0, ironic.stop.signal);
  const watcher = new Watcher(
    new Reader({
      session: { clock: { now: Date.now, sleep } },
      nodes: {
        find: async (uuid) => (requests.push(uuid), structuredClone(nodes[uuid])),
        async select(_schema, { provision_state }) {
          requests.push(provision_state);
          if (ironic.listError) throw ironic.listError;
          return nodes.filter((node) => node?.provision_state === provision_state).map(({ name, ...rest }) => rest);
        },
      },
    }),
  );
  for (const node of nodes) {
    const note = (result) => ironic.results.set(node.name, result);
    watcher.changed({ ...node }, ironic.stop.signal).then(note, note);
  }
  await pass(10_000);
  return Object.assign(ironic, { watcher, opening: requests.splice(0) });
}

test.each([[["deploying"]], [["deploying", "wait call-back", "cleaning", "clean wait"]]])(
  "200 waiters on %j make at most three requests a second, and notice a finished node within two",
  async (states) => {
    const { nodes, requests, results, opening } = await crowd(200, states);
    expect(opening.length).toBeLessThan(100);
    await pass(20_000);
    expect(requests.length).toBeLessThanOrEqual(60);
    expect(new Set(requests)).toEqual(new Set(states));

    Object.assign(nodes[7], { provision_state: "active", reservation: null });
    nodes[8] = undefined;
    await pass(2000);
    expect(Object.fromEntries(results)).toEqual({ "node-7": nodes[7], "node-8": null });
  },
);

test("a new step is reported from the list alone, and so is waiting on from there", async () => {
  const { nodes, requests, results, watcher, stop } = await crowd(10);
  for (const node of nodes) node.deploy_step = { interface: "deploy", step: "write_image" };
  await pass(2000);
  expect(nodes.map(({ name }) => results.get(name))).toEqual(nodes);
  for (const node of results.values()) watcher.changed(node, stop.signal);
  await pass(2000);
  expect(new Set(requests)).toEqual(new Set(["deploying"]));
});

test.each([
  ["a few waiters", 3, "deploying"],
  ["waiters for a lock in a stable state, whose list could be the fleet", 10, "active"],
])("no list serves %s", async (_, size, state) => {
  const { requests } = await crowd(size, [state]);
  await pass(10_000);
  expect(requests).toHaveLength(size * 10);
  expect(requests).not.toContain(state);
});

test("waiters that may not list poll for themselves", async () => {
  const ironic = await crowd(10);
  ironic.listError = new ApiError("GET /v1/nodes", 403, "");
  await pass(3000);
  ironic.nodes[2].provision_state = "deploy failed";
  await pass(2000);
  expect([...ironic.results.keys()]).toEqual(["node-2"]);
  expect(ironic.requests.filter((request) => request === "deploying")).toHaveLength(1);
});

test("an outage reaches every waiter", async () => {
  const ironic = await crowd(10);
  ironic.listError = new ConnectionError("No answer", "ECONNREFUSED", true);
  await pass(2000);
  expect([...ironic.results.values()]).toEqual(Array(10).fill(ironic.listError));
});

test("polling ends with the last waiter", async () => {
  const { stop, requests, results } = await crowd(10);
  stop.abort("interrupted");
  await pass(5000);
  expect([...results.values()]).toEqual(Array(10).fill("interrupted"));
  expect(requests).toEqual([]);
});

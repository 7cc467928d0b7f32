import { Snapshot } from "../../../../lib/ironic/engine/reads/snapshot";
import { client, fakeClock, fault, stubIronic } from "../api/stub";

const { signal } = new AbortController();
const nulls = { name: null, last_error: null, node_uuid: null, resource_class: null, traits: null };
const allocation = (n) => ({ ...nulls, uuid: `a${n}`, state: "active", candidate_nodes: null });

/** A snapshot of an Ironic that has so many allocations. */
async function fleet(size, refuseLists = false) {
  const all = Array.from({ length: size }, (_, n) => allocation(n));
  const { url, requests } = await stubIronic(({ path, query }) => {
    if (path.startsWith("/v1/allocations/")) {
      const body = all.find(({ uuid }) => path.endsWith(`/${uuid}`));
      return body ? { status: 200, body } : fault(404, "Not found");
    }
    if (path !== "/v1/allocations") return undefined;
    if (refuseLists) return fault(403, "Not allowed");
    const first = all.findIndex(({ uuid }) => uuid === query.get("marker")) + 1;
    const end = first + Number(query.get("limit"));
    return { status: 200, body: { allocations: all.slice(first, end), next: end <= all.length ? "more" : undefined } };
  });
  const clock = fakeClock();
  const snapshot = new Snapshot(client({ url, clock }));
  const read = async (...numbers) => {
    const found = [];
    for (const n of numbers) found.push((await snapshot.allocation(`a${n}`, signal))?.uuid);
    return found;
  };
  return { all, clock, read, requests, lists: () => requests.filter(({ path }) => path === "/v1/allocations").length };
}
const range = (from, count) => Array.from({ length: count }, (_, n) => from + n);

test("paging stops when the fleet is far larger than the workspace", async () => {
  const { read, lists } = await fleet(5000);
  expect(await read(...range(4900, 15))).toEqual(range(4900, 15).map((n) => `a${n}`));
  expect(lists()).toBe(1);
});

test("a workspace that is the fleet reads all of it in pages", async () => {
  const { read, requests } = await fleet(1200);
  expect(await read(...range(0, 1200).reverse())).not.toContain(undefined);
  expect(requests.length).toBeLessThan(50);
});

test("only a request for the object itself tells that it is missing", async () => {
  const { all, read, requests } = await fleet(20);
  await read(...range(0, 10));
  all.push(allocation(20));
  expect(await read(20, 21)).toEqual(["a20", undefined]);
  expect(requests.at(-1).path).toBe("/v1/allocations/a21");
});

test("a list that is refused is asked for once, and single reads serve", async () => {
  const { read, lists } = await fleet(20, true);
  expect(await read(...range(0, 20))).not.toContain(undefined);
  expect(lists()).toBe(1);
});

test("what was read is forgotten after two minutes", async () => {
  const { all, clock, read } = await fleet(20);
  await read(...range(0, 20));
  all.pop();
  clock.time += 120_000;
  expect(await read(19)).toEqual([undefined]);
});

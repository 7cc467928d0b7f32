import { checkedAllocation } from "../../../../lib/ironic/input";
import { nodeWith } from "../../../../lib/ironic/model";
import { describeShortage, naturalOrder, ranked } from "../../../../lib/ironic/planner";
import { objectionTo } from "../../../../lib/ironic/planner/allocation/fit";
import { factsOfInventory, factsOfNode, shortfallOf } from "../../../../lib/ironic/planner/allocation/selector";

const free = { resource_class: "c", provision_state: "available", power_state: "power off" };
const node = (name, values = {}) => nodeWith({ ...free, uuid: `uuid-${name}`, name, ...values });
const names = (nodes) => nodes.map(({ name }) => name);

test.each([
  [{ min_memory_gb: 256 }, { memory_mb: 257_000 }, undefined],
  [{ min_memory_gb: 256 }, { memory_mb: "245760" }, "240 GiB of memory"],
  [{ min_disk_gb: 100 }, { local_gb: 99 }, undefined],
  [{ min_disk_gb: 100 }, { local_gb: 98 }, "98 GiB of disk"],
  [{ min_disk_gb: 100 }, { local_gb: 0 }, null],
  [{ min_cpus: 8 }, { cpus: "8" }, undefined],
  [{ min_cpus: 8 }, { cpus: "many" }, null],
  [{ cpu_arch: "amd64" }, { cpu_arch: "x86_64" }, undefined],
  [{ cpu_arch: "arm64" }, { cpu_arch: "x86_64" }, "the architecture x86_64"],
  [{ cpu_arch: "arm64", min_cpus: 8 }, { cpus: 4 }, "4 CPUs"],
  [{ labels: { rack: "7", room: null } }, {}, undefined],
  [{ labels: { rack: "8" } }, {}, 'rack = "7"'],
  [{ labels: { constructor: "x" } }, {}, "no constructor in its extra"],
])("the selector %j on the properties %j finds %j", (selector, properties, found) => {
  const subject = node("a", { properties, extra: { rack: 7 } });
  expect(shortfallOf(selector, subject, factsOfNode(subject))?.found).toBe(found);
});

test("the inventory fills only the gaps in the properties", () => {
  const disks = [{ size: 2 ** 37 }, { size: 2 ** 38 }];
  const inspected = factsOfInventory({ cpu: { count: 16, architecture: "" }, memory: { total: 2 ** 36 }, disks });
  expect(inspected).toEqual({ memoryGb: 64, cpus: 16, diskGb: 256, arch: null, gpus: null });
  const facts = factsOfNode({ extra: {}, properties: { memory_mb: 1024, local_gb: 0, cpu_arch: "x86_64" } }, inspected);
  expect(facts).toEqual({ memoryGb: 1, cpus: 16, diskGb: 256, arch: "x86_64", gpus: null });
});

test.each([
  [undefined, {}, { owner: null }],
  [undefined, { lessee: "p" }, { owner: "p" }],
  [undefined, { provision_state: "clean wait", target_provision_state: "available" }, {}],
  ["state", { provision_state: "clean wait", target_provision_state: "manageable" }, {}],
  ["class", { resource_class: null }, {}],
  ["candidates", {}, { candidate_nodes: ["b"] }],
  ["owner", {}, { owner: "p" }],
  ["traits", {}, { traits: ["CUSTOM_GPU"] }],
  ["excluded", {}, { exclude_nodes: ["UUID-A"] }],
  ["taken", { instance_uuid: "x", provision_state: "active" }, {}],
  ["maintenance", { maintenance: true }, {}],
  ["power", { power_state: null }, {}],
])("the objection is %s to a node with %j, for %j", (criterion, values, request) => {
  expect(objectionTo(node("a", values), { resource_class: "c", ...request })?.criterion).toBe(criterion);
});

test("a shortage counts by reason, and advises on the nodes that came closest", () => {
  const taken = ["a", "b", "c", "d"].map((name) => ({ node: node(name), criterion: "taken", reason: "taken" }));
  expect(describeShortage([{ node: node("e"), criterion: "maintenance", reason: "in maintenance" }, ...taken])).toBe(
    [
      "No free node fits. Ironic lists 5 nodes:",
      '  4 taken: "a", "b", "c", ...',
      '  1 in maintenance: "e"',
      'Take a node out of maintenance, as "terraform-provider-ironic node release NODE" does, or add one.',
    ].join("\n"),
  );
  expect(describeShortage([])).toContain("lists no nodes");
});

test("names are in natural order", () => {
  expect(["w-10", null, "w-2", "a"].sort(naturalOrder)).toEqual(["a", "w-2", "w-10", null]);
});

test("spread comes before a namesake, and a node without the label comes last", () => {
  const racked = (name, rack) => node(name, { extra: { rack } });
  const nodes = [node("a"), racked("b", "1"), racked("c", "1"), racked("d", "2")];
  const request = { name: "c", spread: { group: "g", by: "rack" } };
  expect(names(ranked(nodes, request))).toEqual(["c", "b", "d", "a"]);
  expect(names(ranked(nodes, request, [racked("e", "1")]))).toEqual(["d", "c", "b", "a"]);
});

test("a later request is left its namesake, and the only node that fits it", () => {
  const nodes = ["a", "b", "c"].map((name) => node(name));
  const rivals = [
    { name: "x", nodes: nodes.slice(0, 1) },
    { name: "b", nodes },
  ];
  expect(names(ranked(nodes, { name: "w" }, [], rivals))).toEqual(["c", "a", "b"]);
});

test.each([
  [{ selector: { min_memory: 1 } }, "Unknown key"],
  [{ selector: { min_cpus: 0 } }, "above 0"],
  [{ selector: { labels: { rack: 1 } } }, "Use text"],
  [{ spread: { group: "g" } }, "required"],
  [{ exclude_nodes: "a" }, "a list"],
  [{ node: "a", exclude_nodes: ["a"] }, "nothing to choose"],
])("the library refuses %j", (request, message) => {
  expect(() => checkedAllocation({ resource_class: "c", ...request })).toThrow(message);
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCli } from "../../../../provider/cli";

const folder = mkdtempSync(join(tmpdir(), "review-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function review(content, ...flags) {
  const file = join(folder, "plan.json");
  writeFileSync(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  let said = "";
  const spies = [
    jest.spyOn(console, "error").mockImplementation((text) => void (said += text)),
    jest.spyOn(process.stdout, "write").mockImplementation((text, written) => ((said += text), written(), true)),
  ];
  const code = await runCli(["review", ...flags, file]).finally(() => spies.forEach((spy) => spy.mockRestore()));
  return { code, said };
}

const UUID = "00000000-0000-4000-8000-000000000001";
const plan = (...resource_changes) => ({ format_version: "1.2", planned_values: {}, resource_changes });
const resource = (address, actions, change) => {
  const [type, name] = address.split(".");
  return { address, mode: "managed", type, name, change: { actions, ...change } };
};
const node = { id: UUID, name: "n", driver: "redfish", provision_state: "active", target_state: "available" };
const deployment = { id: UUID, node_uuid: UUID, provision_state: "active", on_destroy: "undeploy" };
const destroying = (values = {}) =>
  resource("ironic_deployment.a", ["delete"], { before: { ...deployment, ...values } });
const keeping = (values) => resource("ironic_node.a", ["no-op"], { before: { ...node, ...values }, after: node });
const verdictOf = async (content) => JSON.parse((await review(content, "--json")).said);

test.each([
  ["", "It is empty"],
  ["PK\u0003\u0004", "the saved plan itself"],
  ['{"@level":"info"}\n{"@level":"info"}\n', 'the log that "plan -json" prints'],
  ['{"format_version":"1.2","password":"hush', "cut short"],
  ["Terraform will perform the following actions", "not JSON"],
  [{ format_version: "1.0", values: {} }, "a state"],
  [{ format_version: "1.0" }, "not a plan"],
  [[], "not a plan"],
  [{ ...plan(), errored: true }, "The plan failed"],
  [{ ...plan(), format_version: "2.0" }, "format 2.0"],
])("%j never passes as a plan that erases nothing", async (content, cause) => {
  const { code, said } = await review(content);
  expect([code, said]).toEqual([1, expect.stringContaining(cause)]);
  expect(said).not.toContain("hush");
});

test.each([["--max-erases", "x"], ["--max-reboots=-1"], ["--max-erases=1.5"], ["--max-erases="], ["another.json"]])(
  "%s is wrong usage",
  async (...flags) => expect((await review(plan(), ...flags)).code).toBe(2),
);

test("a plan that PowerShell has saved is read like any other", async () => {
  const text = JSON.stringify(plan(destroying()));
  const usual = await review(text, "--max-erases=0");
  expect(usual.code).toBe(1);
  expect(await review(Buffer.from(`\ufeff${text}\r\n`, "utf16le"), "--max-erases=0")).toEqual(usual);
  expect(await review(`\ufeff${text}\r\n`, "--max-erases=0")).toEqual(usual);
});

test("a limit is the most that passes", async () => {
  expect((await review(plan(destroying()), "--max-erases=1", "--max-reboots=1")).code).toBe(0);
  expect((await review(plan(destroying()), "--max-reboots=0")).code).toBe(1);
  expect(await review(plan(), "--max-erases=0")).toEqual({ code: 0, said: "No machine is erased or rebooted.\n" });
});

test.each([
  ["cleaning is the server's choice", [destroying()], "undeploy (may wipe at least the partition tables of all disks)"],
  [
    "the node is cleaned",
    [destroying(), keeping({ automated_clean: true })],
    "undeploy (wipes at least the partition tables of all disks)",
  ],
  ["the node is not cleaned", [destroying(), keeping({ automated_clean: false })], "undeploy (stops the system)"],
  ["it is kept", [destroying({ on_destroy: "keep" })], "No machine"],
  ["it is only forgotten", [resource("ironic_deployment.a", ["forget"], { before: deployment })], "No machine"],
  ["it is protected", [destroying({ protected: true })], `Refused: ironic_deployment.a: Node ${UUID} is protected.`],
])("a deployment's destruction when %s", async (_when, changes, expected) => {
  expect((await review(plan(...changes))).said).toContain(expected);
});

test("a change without effects, as an earlier release planned it, is previewed", async () => {
  const before = { ...deployment, on_change: "rebuild", user_data: "old" };
  const change = { before, after: { ...before, user_data: "new" }, after_unknown: { provision_state: true } };
  expect(await verdictOf(plan(resource("ironic_deployment.a", ["update"], change)))).toMatchObject({
    machines: [{ uuid: UUID, erases: "root_disk" }],
  });
});

test("a deployment from a pool counts beside the new nodes, since it may take another", async () => {
  const created = (address, after, after_unknown = {}) => resource(address, ["create"], { after, after_unknown });
  const refersTo = (address, argument, target) => ({ address, expressions: { [argument]: { references: [target] } } });
  const planWith = (candidate_nodes) => ({
    ...plan(
      created("ironic_node.a", { name: "n", driver: "redfish" }, { id: true }),
      created("ironic_allocation.a", { candidate_nodes }, { node_uuid: true }),
      created("ironic_deployment.a", {}, { node_uuid: true }),
    ),
    configuration: {
      root_module: {
        resources: [
          refersTo("ironic_allocation.a", "candidate_nodes", "ironic_node.a.id"),
          refersTo("ironic_deployment.a", "node_uuid", "ironic_allocation.a.node_uuid"),
        ],
      },
    },
  });
  expect((await verdictOf(planWith([null]))).erases).toBe(1);
  expect((await verdictOf(planWith([null, "old"]))).erases).toBe(2);
  expect((await verdictOf(planWith(null))).erases).toBe(2);
});

test("--markdown gives the same verdict as a table, in which an address stays text", async () => {
  const change = { ...destroying(), address: 'ironic_deployment.a["`x` | @all <b>"]' };
  const { code, said } = await review(plan(change), "--markdown", "--max-erases", "0");
  const [total, failure, table] = said.trim().split("\n\n");
  expect([code, total, failure]).toEqual([
    1,
    "**At most 1 machine erased, and 1 rebooted.**",
    "- The plan erases 1 machine, and --max-erases is 0.",
  ]);
  expect(table.split("\n")[2].split(" | ").slice(1, 3)).toEqual([
    "all disks erased",
    '`` ironic_deployment.a["`x` \\| @all <b>"] ``',
  ]);
  expect(await review(plan(), "--markdown")).toEqual({ code: 0, said: "**No machine is erased or rebooted.**\n" });
});

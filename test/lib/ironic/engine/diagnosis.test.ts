import { NodeError, nodeWith, portWith } from "../../../../lib/ironic/model";
import { SimulatedIronic } from "../../../simulation/ironic";

/** The message of a run whose time is up while its node is as given. */
async function timeOut(fields, addresses = []) {
  const ironic = new SimulatedIronic();
  const { uuid } = ironic.add({ name: "n", ...fields });
  ironic.ports = addresses.map((address) => portWith({ address, uuid: address, node_uuid: uuid }));
  const run = ironic.engine().configure(uuid, { kind: "node" }, { timeoutSeconds: 0.1 });
  const error = await run.catch((thrown) => thrown);
  expect(error.code).toBe("timeout");
  return error.message;
}

test.each(["clean wait", "wait call-back", "inspect wait", "service wait"])(
  "a timeout in %s without a heartbeat names the likely causes",
  async (provision_state) => {
    expect(await timeOut({ provision_state })).toContain("The node has no port");
    const message = await timeOut({ provision_state }, ["52:54:00:00:00:01"]);
    expect(message).toMatch(/A wrong MAC address.*52:54:00:00:00:01.*cannot reach Ironic's API/s);
    expect(message).not.toContain("raise the timeout");
  },
);

test.each([
  { driver_internal_info: { agent_url: "url" } },
  { clean_step: { interface: "bios", step: "factory_reset" } },
])("a timeout in work that is under way does not blame the agent: %j", async (fields) => {
  expect(await timeOut({ provision_state: "clean wait", ...fields })).toContain("Ironic carries on");
});

test("a timeout in a deployment that stays at its first step after the agent has called names the way out", async () => {
  const at = (step) => ({
    provision_state: "wait call-back",
    deploy_step: { interface: "deploy", step },
    driver_internal_info: { agent_url: "url" },
  });
  expect(await timeOut(at("deploy"))).toContain("Destroy this deployment and make it again");
  expect(await timeOut(at("write_image"))).toContain("Ironic carries on");
});

describe("the last error", () => {
  const cause = `It failed: ${"why ".repeat(200)}end`;
  const history = ["An older failure", cause, "Deployment aborted at step 'x' with steps=[{'step': 'x'}]"].map(
    (event) => ({ created_at: "then", severity: "ERROR", event }),
  );
  const detailIn = (provision_state) =>
    new NodeError(nodeWith({ provision_state }), { code: "failed", reason: "failed", advice: "" }, { history }).detail;

  test("of a failed node is the newest cause in its history, first and in full", () => {
    expect(detailIn("deploy failed").split("\n")[0]).toBe(`Last error: ${cause}`);
    expect(detailIn("deploy failed")).not.toContain("steps=");
  });

  test("of any other node is not taken from its history", () => {
    expect(detailIn("manageable")).not.toContain("Last error");
  });
});

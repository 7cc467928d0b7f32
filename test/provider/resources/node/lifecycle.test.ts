import fc from "fast-check";
import { node } from "../../../../provider/resources/node/resource";
import { SimulatedIronic } from "../../../simulation/ironic";
import { SimulatedWorkspace } from "../../../simulation/workspace";

const maybe = (...values) => fc.constantFrom(null, ...values);

const configurations = fc
  .record({
    description: maybe("a", "b"),
    target_state: maybe("manageable", "available"),
    automated_clean: maybe(true, false),
    retired: maybe(null, null, true, false),
    inspect: maybe(true),
    allow_reboot: maybe(true),
    target_power_state: maybe("power on", "power off"),
    bios: maybe({ settings: { A: "old" } }, { settings: { A: "new" } }),
    raid: maybe(
      { hardware_volume: [{ level: "1", size_gb: 9 }] },
      { software_volume: [{ level: "1" }] },
      { clear: true },
    ),
  })
  .map((values) => ({ name: "n", driver: "redfish", ...values }));

const steps = fc.record({
  configuration: configurations,
  byHand: maybe(null, "manage", "provide", "active", "deleted"),
  trouble: maybe(null, null, "clean wait", "inspect wait", "service wait", "killed"),
  killedAfter: fc.integer({ min: 0, max: 2000 }),
});

// A plan is made from what a refresh remembers, and not from the node. If that left out something that the planner
// looks at, every apply would stop at a step that no plan lists.
test("after any history, an apply needs no step that its plan did not list", () =>
  fc.assert(
    fc.asyncProperty(fc.boolean(), fc.array(steps, { minLength: 3, maxLength: 6 }), async (agent, history) => {
      const ironic = new SimulatedIronic();
      ironic.settings.inspect_interface = agent ? "agent" : "redfish";
      const workspace = new SimulatedWorkspace(ironic, node);

      for (const { configuration, byHand, trouble, killedAfter } of history) {
        const operator = ironic.engine("operator").client.nodes;
        if (byHand) await operator.setProvisionState("n", { target: byHand }).catch(() => undefined);
        await ironic.rest();
        if (workspace.saved) workspace.saved = { ...workspace.saved, tainted: false };
        // Without a state, the plan is that of a new node, whatever a killed run has left.
        const resumesBlindly = !workspace.saved && ironic.find("n") !== undefined;

        const plan = await workspace.plan(configuration);
        const kill = new AbortController();
        if (trouble === "killed") void ironic.clock.sleep(killedAfter).then(() => kill.abort());
        ironic.fails = (_node, state) => state === trouble;
        const error = await workspace.apply(plan, kill.signal);
        await ironic.rest();
        ironic.fails = () => false;

        if (!resumesBlindly) expect(error?.message ?? "").not.toContain("the plan did not list");
        if (!trouble && plan.prior && plan.planned.provision_state !== plan.prior.state.provision_state) {
          expect(error?.summary).toBe(plan.planned.refusal ? `Node "n" ${plan.planned.refusal.reason}` : undefined);
        }
      }
    }),
    { seed: 20261225, numRuns: 100 },
  ));

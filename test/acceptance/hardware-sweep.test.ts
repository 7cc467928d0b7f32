import { api, workspace } from "./support";
import { availableMachine, system } from "./support/systems";

const PARTS = ["bmc", "agent"];
const isStep = ({ method, path }) => method !== "GET" && !path.includes("/Sessions");

/** Counts the machine's steps for each part. From step number `step` of `part` on, that part fails until it is repaired. */
function breakAt(host, { part, step } = { part: undefined, step: 0 }) {
  const counts = { bmc: 0, agent: 0 };
  host.faults.failRequest = (asked, request) => {
    if (isStep(request)) counts[asked]++;
    return asked === part && counts[asked] > step;
  };
  return counts;
}

/** What is run, and what each machine should hold afterwards. */
const OPERATIONS = {
  undeploy: { command: "destroy", holds: undefined },
  rebuild: { command: "apply", holds: "new" },
  reinstall: { command: "apply", holds: "new" },
};

test.each(Object.keys(OPERATIONS))(
  "at whichever step of a %s the BMC or the agent fails, trying again as the error says converges",
  async (operation) => {
    const { command, holds } = OPERATIONS[operation];
    // Each is in a group of its own, so that one's failure stops no other.
    const bodyOf = (uuid) =>
      operation === "undeploy" ? "" : `on_change = "${operation}"\nrollout { group = "${uuid}" }`;
    const args = [command, "-auto-approve", "-json", "-parallelism=50"];
    async function deployed(size) {
      const machines = await Promise.all(Array.from({ length: size }, () => availableMachine()));
      const hcl = (text) =>
        machines.map(({ uuid }, n) => system(uuid, text, bodyOf(uuid), undefined, `m${n}`)).join("");
      const w = workspace(hcl("old"));
      await w.apply("-parallelism=50");
      return { machines, w: w.write(hcl(holds ?? "old")) };
    }

    const trial = await deployed(1);
    const counts = breakAt(trial.machines[0].host);
    expect((await trial.w.run(args)).code).toBe(0);
    const faults = PARTS.flatMap((part) => Array.from({ length: counts[part] }, (_, step) => ({ part, step })));
    expect(Math.min(counts.bmc, counts.agent)).toBeGreaterThanOrEqual(2);

    const { machines, w } = await deployed(faults.length);
    machines.forEach(({ host }, n) => breakAt(host, faults[n]));
    const errors = (await w.run(args)).diagnostics.filter(({ severity }) => severity === "error");
    // Ironic does without the agent's last few services, such as a soft power-off.
    expect(errors.length).toBeGreaterThanOrEqual(counts.bmc);
    for (const { detail } of errors) expect(detail).toMatch(/Fix the cause and try again/);

    for (const { host } of machines) host.faults = {};
    expect((await w.run(args)).errors).toBe("");
    for (const { host, uuid } of machines) {
      const { provision_state, maintenance, extra } = await api.node(uuid);
      const { terraform_member, ...leftOver } = extra;
      expect([provision_state, maintenance, leftOver]).toEqual([holds ? "active" : "available", false, {}]);
      expect([host.configDrive?.userData, host.eraseCount > 0]).toEqual([holds, operation !== "rebuild"]);
    }
    if (holds) await w.expectEmptyPlan();
    else expect(w.addresses()).toEqual([]);
  },
  900_000,
);

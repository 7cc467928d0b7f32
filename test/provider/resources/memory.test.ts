import { CLAIM, JOURNAL, nodeWith, operationsOn, runningRescue } from "../../../lib/ironic/model";
import { emptyState } from "../../../provider/plugin/state";
import { holdsNothing, installedOf, isKept, needsFinishing } from "../../../provider/resources/deployment/installed";
import { deploymentSchema } from "../../../provider/resources/deployment/schema";
import { intactRaid, journalOf, nodeOf, recallNode } from "../../../provider/resources/node/memory";
import { observed } from "../../../provider/resources/shared/memory";

test("an observation keeps our records, and nothing that may be a secret", () => {
  const secret = { key: "MARKER" };
  const claim = { phase: "deploying", id: "ours", keys: [], since: null };
  const node = nodeWith({
    ...{ driver_info: secret, properties: secret, network_data: secret, target_raid_config: secret },
    ...{ clean_step: secret, deploy_step: secret, service_step: secret, description: "MARKER" },
    ...{ fault: "clean failure", maintenance_reason: "MARKER", driver_internal_info: { agent_url: "MARKER" } },
    extra: { ...secret, terraform: "MARKER" },
    instance_info: { image_source: "https://images.example/?token=MARKER", ...CLAIM.entry(claim) },
  });
  expect(JSON.stringify(observed(node))).not.toContain("MARKER");
  expect(operationsOn(nodeWith(observed(node)))).toEqual([
    { kind: "installation", owner: "ours", phase: "deploying", since: null },
  ]);
});

describe("what earlier releases remembered of a node", () => {
  const layout = { kind: "software", volumes: [{ level: "1" }] };
  const opened = (memory) => nodeOf(null, recallNode(new Map([["memory", memory]])));
  const built = { version: 1, phase: "ready", raid: { layout, stamp: "built" } };

  test.each([true, false])("RAID that was intact (%s) is so still", (raidIntact) => {
    const node = opened({ journal: built, raidIntact, node: { automated_clean: false } });
    expect(intactRaid(node)?.layout).toEqual(raidIntact ? layout : undefined);
    expect(node.automated_clean).toBe(false);
  });

  test("a cleaning that was announced is still to come", () => {
    const intent = { since: "before", raid: { layout, levels: ["1"], stamp: null } };
    const node = opened({ journal: { version: 1, phase: "changing", work: { intent } }, raidIntact: false });
    expect(journalOf(node).work.intent).toEqual(intent);
    expect(JOURNAL.read(node).phase).toBe("changing");
  });
});

describe("what earlier releases remembered of a deployment", () => {
  const opened = (memory, state = {}) =>
    installedOf({ ...emptyState(deploymentSchema), id: "n", ...state }, { claim: "ours", nodeName: "a", ...memory });

  test.each([
    ["a running system", { fingerprint: "f" }, {}, [false, false, false]],
    ["an installation that was announced", { unfinished: { started: false } }, {}, [true, false, false]],
    ["one that had begun", { unfinished: { started: true, first: true } }, {}, [true, true, false]],
    ["an undeploy", { undeploying: true }, { provision_state: "clean failed" }, [true, true, false]],
    ["a rescue that had not begun", { rescue: { revision: 1, started: false } }, {}, [true, false, false]],
    ["a node that a failover had left", { abandoned: true }, {}, [false, false, true]],
  ])("%s", (_, memory, state, expected) => {
    const installed = opened(memory, state);
    expect([needsFinishing, holdsNothing, isKept].map((question) => question(installed))).toEqual(expected);
    expect(installed.node.name).toBe("a");
  });

  test("a rescue that ran is still running", () => {
    const { node } = opened({ rescue: { revision: 2, started: true } }, { provision_state: "rescue" });
    expect(runningRescue(node).revision).toBe(2);
  });
});

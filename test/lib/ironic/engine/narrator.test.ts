import { Narrator } from "../../../../lib/ironic/engine/report/narrator";
import { nodeWith } from "../../../../lib/ironic/model";

const node = (provision_state, stamp) =>
  nodeWith({ provision_state, driver_internal_info: { agent_cached_clean_steps_refreshed: stamp } });

test.each([
  ["the agent's first cleaning", undefined, "10:00", 0],
  ["a cleaning after an earlier one", "09:00", "10:00", 0],
  ["no cleaning after an earlier one", "09:00", "09:00", 1],
  ["no cleaning ever", undefined, undefined, 1],
])("between two looks, %s", (_, before, after, warnings) => {
  const told = [];
  const narrator = new Narrator((progress) => told.push(progress));
  narrator.wrote(node("manageable", before), { kind: "transition", transition: { target: "provide" } });
  narrator.saw(node("available", after));
  expect(told.filter(({ kind }) => kind === "warning")).toHaveLength(warnings);
});

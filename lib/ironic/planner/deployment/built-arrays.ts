import { isObject, type JsonObject } from "../../../json";
import { builtLayout, memberRisk, type RaidLayout, rootIndex, sameLayout, withRootOf } from "../../../raid";
import {
  type Failure,
  isDeployed,
  isIn,
  type Journal,
  JOURNAL,
  type Node,
  raidStamp,
  readClaim,
  readJournal,
  nodeCommand,
  refused,
} from "../../model";
import { patchOf, type Write } from "../action";

// What a node's record tells of its software arrays.

/** The node's software layout, if it has one. The journal's comes first, as its root mark moves without a new build. */
export function arraysOf(node: Node): RaidLayout | undefined {
  const reported = builtLayout(node.raid_config);
  const { raid } = readJournal(node);
  return reported && raid?.layout.kind === "software" && raid.stamp === raidStamp(node) ? raid.layout : reported;
}

/** The journal with the root mark of a layout that is otherwise the one built. */
export function withRootMark(journal: Journal, wanted: RaidLayout | undefined): Journal {
  const { raid } = journal;
  if (!raid || !wanted || !sameLayout(raid.layout, wanted)) return journal;
  const layout = withRootOf(raid.layout, wanted);
  return rootIndex(layout) === rootIndex(raid.layout) ? journal : { ...journal, raid: { ...raid, layout } };
}

/** The hints that the agent goes by: the instance's, or else the node's. */
export function hintsIn(instanceInfo: JsonObject, { properties }: Node): JsonObject | undefined {
  return [instanceInfo.root_device, properties.root_device]
    .filter(isObject)
    .find((hints) => Object.keys(hints).length > 0);
}

/** Whether an earlier release or another tool has failed to deploy, under hints that let the agent wipe a member. */
function hasFailedOnMember(node: Node): boolean {
  if (!isIn(node, "deploy failed") || readClaim(node)?.sparesMembers) return false;
  return memberRisk(arraysOf(node), hintsIn(node.instance_info, node)) !== undefined;
}

/** Puts that doubt on record, where it outlasts the hints and the failed state. The layout then counts as not built. */
export function recordDamage(node: Node): Write | undefined {
  const journal = readJournal(node);
  if (journal.damagedRaid === raidStamp(node) || !hasFailedOnMember(node)) return undefined;
  const raid = journal.raid && { layout: journal.raid.layout };
  return patchOf([JOURNAL.op({ ...journal, raid, damagedRaid: raidStamp(node) })]);
}

/** It holds until the arrays are built again. */
export function refusalIfDamaged(node: Node): Failure | undefined {
  if (readJournal(node).damagedRaid !== raidStamp(node) && !hasFailedOnMember(node)) return undefined;
  const cause =
    "A deployment failed under root device hints that can select a member disk, which the agent may have wiped.";
  const undeploy = isDeployed(node) ? `, undeploy the node with ${nodeCommand("release", node)},` : "";
  const advice = `Remove those hints${undeploy} and build the RAID again, which erases it: replace the node, or with the library configure its raid again.`;
  return refused("may have a broken software RAID", `${cause}\n${advice}`);
}

import { type Failure, type Node } from "../../../lib/ironic/model";
import { checkRootDisk, inheritedInfo } from "../../../lib/ironic/planner";
import { isKnown, type JsonObject } from "../../plugin";
import { knownNodes } from "../known-nodes";
import type { DeploymentPlanArgs } from "./schema";
import { parseDeploySteps } from "./steps";

/** What the apply will refuse about the root disk, where a plan can tell without the node's inventory. */
export function refusalOfRootDisk(
  args: DeploymentPlanArgs,
  node: Node,
  instanceInfo: JsonObject,
  undeploysFirst: boolean,
): Failure | undefined {
  const { planned, connection } = args;
  if (knownNodes(connection).isChangingDisks(node.uuid) || !isKnown(planned.deploy_steps)) return undefined;
  const system = {
    instanceInfo,
    deploySteps: parseDeploySteps(planned.deploy_steps) ?? undefined,
    install: undeploysFirst ? "reinstall" : "rebuild",
  } as const;
  const verdict = checkRootDisk({ node }, system, undeploysFirst ? {} : inheritedInfo(node));
  return verdict?.kind === "fail" ? verdict : undefined;
}

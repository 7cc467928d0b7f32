import { deadline } from "../../../clock";
import { hasMask, withoutBlanks } from "../../../json";
import { type IronicClient, isApiError, orMissing } from "../../api";
import { type Failure, fingerprint, IronicError, type Node, nodeLabel, refused } from "../../model";
import type { BmcTrial } from "../../planner";

/** A BMC that is there answers within seconds. */
const ANSWER_SECONDS = 30;

/**
 * Has Ironic try new BMC settings, which it would take for a verified node unseen. The old password cannot be read to
 * be put back, so the trial is made on a node of its own, which stays in enroll and is deleted at once.
 * Returns the refusal, or why the trial could not be made.
 */
export async function tryBmc(
  client: IronicClient,
  node: Node,
  trial: BmcTrial,
  signal: AbortSignal,
): Promise<Failure | string | undefined> {
  const untried = (why: string) => `Its new BMC settings were not tried, since ${why}.`;
  if (hasMask(trial.node.driver_info)) return untried("the password was not given");
  // The same for each trial of this node, so that the next one removes what a crash has left.
  const uuid = fingerprint(["trial", node.uuid]).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  const description = `Tries new BMC settings for node ${nodeLabel(node)}. If it stays, delete it.`;
  const remove = () => orMissing(client.nodes.delete(uuid));
  try {
    await remove();
    await client.nodes.create({ ...withoutBlanks(trial.node), uuid, description }, { signal });
  } catch (error) {
    if (isApiError(error, "forbidden")) return untried("these credentials may not create a node to try them on");
    // The patch will meet the same complaint, and explain it.
    if (isApiError(error, "invalid", "not-found")) return undefined;
    throw error;
  }

  const problem = await askBmc(client, uuid, signal).finally(remove);
  if (!problem) return undefined;
  const advice = "The node keeps its old settings. Correct the new ones, or change them at the BMC first.";
  return refused("has new BMC settings that do not work", `${problem}\n${advice}`, "bmc");
}

/** What is wrong with a node's BMC, by Ironic's account. Undefined also where Ironic is busy, or will not or cannot ask. */
export async function askBmc(client: IronicClient, uuid: string, signal?: AbortSignal): Promise<string | undefined> {
  const limit = deadline(client.session.clock, ANSWER_SECONDS, signal);
  try {
    await client.nodes.askBmc(uuid, { signal: limit.signal });
    return undefined;
  } catch (error) {
    if (limit.expired()) return `It did not answer Ironic within ${ANSWER_SECONDS} s.`;
    if (!(error instanceof IronicError)) throw error;
    const isOfBmc = isApiError(error, "server", "invalid") && !/does not support|not implemented/.test(error.fault);
    return isOfBmc ? error.fault : undefined;
  } finally {
    limit.cancel();
  }
}

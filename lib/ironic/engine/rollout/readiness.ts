import { backoff } from "../../../clock";
import type { IronicClient } from "../../api";
import { type Node, NodeError, type Probe, probeLabel, timedOut } from "../../model";

/** The `field` of the failure of a system that does not answer. */
export const NOT_READY = "ready";

const LONGEST_PAUSE = 1000;

/** Tries the probe until it passes, or its time is up. Returns the last answer if it never passed. */
export async function lastProbeProblem(client: IronicClient, probe: Probe, signal?: AbortSignal) {
  const { clock } = client.session;
  const giveUp = clock.now() + probe.timeout_seconds * 1000;
  for (let tries = 0; ; tries++) {
    const problem = await client.findProbeProblem(probe, signal);
    if (!problem || clock.now() >= giveUp) return problem;
    await clock.sleep(backoff(tries, LONGEST_PAUSE), signal);
  }
}

/** One lost packet must not count as silence, so that takes so many tries, a second apart. */
const TRIES = 3;

/** What the system answers to its probe, if it answers at all. Nothing for a pass. */
export async function askUntilAnswered(client: IronicClient, probe: Probe, signal?: AbortSignal) {
  for (let tries = 1; ; tries++) {
    const problem = await client.findProbeProblem(probe, signal);
    if (!problem?.isSilence || tries === TRIES) return problem;
    await client.session.clock.sleep(1000, signal);
  }
}

/** Throws unless the node's system answers in time. */
export async function awaitReady(client: IronicClient, node: Node, probe: Probe, signal?: AbortSignal): Promise<void> {
  const problem = await lastProbeProblem(client, probe, signal);
  if (!problem) return;
  const reason = `did not answer at ${probeLabel(probe)} within ${probe.timeout_seconds} s`;
  const advice =
    `Last answer: ${problem.text}\n` +
    "The system was left as it is. If it is only slow, try again: nothing is erased for that. " +
    "Otherwise correct the probe, or what is installed.";
  throw new NodeError(node, timedOut(reason, advice, NOT_READY));
}

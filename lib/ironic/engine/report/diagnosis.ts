import {
  awaitsAgent,
  awaitsBios,
  type Failure,
  gaveUpOnAgent,
  gaveUpOnBios,
  type HistoryEvent,
  isStalledAtBoot,
  lastErrorOf,
  type Node,
  SILENT_BIOS_ADVICE,
  silentAgentAdvice,
  STALLED_DEPLOYMENT_ADVICE,
} from "../../model";
import type { Parts } from "../../planner";
import { inTime } from "../options";
import type { Site } from "../site";

// The reads that explain a failure. They only add to an error, so none of them may replace one.

/** The run's own time may be up, so each read has this many seconds of its own. */
const PATIENCE = 10;

function tryToRead<Part extends keyof Parts>(site: Site, { uuid }: Node, part: Part, signal: AbortSignal | undefined) {
  const read = (limited: AbortSignal) => site.provisioner.observe(uuid, part, limited);
  return inTime(site.clock, "The node", { signal, timeoutSeconds: PATIENCE }, read).catch(() => undefined);
}

/** The node's history, and the failure with better advice if Ironic gave up waiting for the agent or the BIOS. */
export async function diagnoseFailure(
  site: Site,
  node: Node,
  failure: Failure,
  signal: AbortSignal | undefined,
): Promise<{ failure: Failure; history: HistoryEvent[] }> {
  if (failure.code !== "failed") return { failure, history: [] };
  const history = (await tryToRead(site, node, "history", signal)) ?? [];
  const lastError = lastErrorOf(node, history);
  if (gaveUpOnBios(lastError)) return { failure: { ...failure, advice: SILENT_BIOS_ADVICE }, history };
  if (!gaveUpOnAgent(lastError)) return { failure, history };
  const advice = silentAgentAdvice(node, await tryToRead(site, node, "ports", signal));
  return { failure: { ...failure, advice }, history };
}

/** The advice for a run whose time ran out, if Ironic is still waiting for the BIOS or for the agent to boot. */
export async function diagnoseTimeout(
  site: Site,
  seen: Node,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  if (awaitsBios(seen)) return SILENT_BIOS_ADVICE;
  // Of a busy node, a wait keeps only the state and the step current.
  const node = awaitsAgent({ ...seen, driver_internal_info: null }) && (await tryToRead(site, seen, "node", signal));
  if (!node) return undefined;
  if (isStalledAtBoot(node)) return STALLED_DEPLOYMENT_ADVICE;
  return awaitsAgent(node) ? silentAgentAdvice(node, await tryToRead(site, node, "ports", signal)) : undefined;
}

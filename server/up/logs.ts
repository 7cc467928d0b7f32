import { copyFileSync, existsSync, readdirSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";

// docs/reference/up.md states both of these.
const LOG_BYTES = 50 * 2 ** 20;
const AGENT_LOGS = 100;

/** Milliseconds between two looks at the logs. */
const TRIM_PERIOD = 10_000;

/** Keeps Ironic's log and the one before it within a size, and only the newest logs of agents. */
export function trimLogs(log: string, agentLogs: string): void {
  if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES) {
    // Ironic holds the file open for appending, so it cannot be renamed.
    copyFileSync(log, `${log}.previous`);
    truncateSync(log);
  }
  const files = (existsSync(agentLogs) ? readdirSync(agentLogs) : []).map((name) => join(agentLogs, name));
  const newestFirst = files.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const file of newestFirst.slice(AGENT_LOGS)) rmSync(file, { recursive: true });
}

/** Returns what ends it. */
export function keepTrimmingLogs(log: string, agentLogs: string): () => void {
  const trimming = setInterval(() => {
    try {
      trimLogs(log, agentLogs);
    } catch (error) {
      console.error(`Could not shorten the logs: ${(error as Error).message}`);
    }
  }, TRIM_PERIOD);
  return () => clearInterval(trimming);
}

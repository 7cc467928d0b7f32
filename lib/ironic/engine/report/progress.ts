import { inspect } from "node:util";
import { pick } from "../../../json";
import { nodeLabel } from "../../model";
import type { Write } from "../../planner";
import type { Progress } from "../options";

/** An event in words, such as `Node "a": clean wait, raid.create_configuration`. It holds no value that was sent. */
export function describeProgress(progress: Progress): string {
  const node = `Node ${nodeLabel(progress.node)}`;
  switch (progress.kind) {
    case "state":
      return `${node}: ${progress.node.provision_state}${progress.step ? `, ${progress.step}` : ""}`;
    case "write":
      return `${node}: ${describeWrite(progress.write)}`;
    case "warning":
      return `${node} ${progress.summary}. ${progress.message}`;
  }
}

function describeWrite(write: Write): string {
  return write.kind === "transition" ? write.transition.target : write.kind;
}

/** The fields of a node that a log may show. Its maps may hold signed URLs and the arguments of steps. */
const LOGGED = ["uuid", "name", "provision_state", "target_provision_state", "power_state", "maintenance"] as const;

/** The same event, which shows no secret when it is printed or turned into JSON. Its fields are all still there. */
export function safeToLog(progress: Progress): Progress {
  const line = () => describeProgress(progress);
  const summary = () => ({
    ...progress,
    node: pick(progress.node, LOGGED),
    ...(progress.kind === "write" && { write: { kind: progress.write.kind } }),
    text: line(),
  });
  const methods = { toString: { value: line }, [inspect.custom]: { value: line }, toJSON: { value: summary } };
  return Object.defineProperties({ ...progress }, methods);
}

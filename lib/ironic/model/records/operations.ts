import type { Node } from "../wire/replies";
import { readClaim } from "./claim";
import { readJournal } from "./journal";
import { DRAIN } from "./member";
import { fingerprint } from "./records";
import { UNDEPLOY } from "./undeploy";

// What is under way on a node. A claim says whose a system is, and an operation what a run has begun and not ended.

type Holder = Pick<Node, "uuid" | "extra"> & Partial<Pick<Node, "instance_info">>;

export interface Operation {
  kind: "enrolment" | "change" | "installation" | "rescue" | "undeploy" | "drain";
  /** The ID by which its run knows it again. A drain has only its kind of caller. */
  owner: string;
  phase: string;
  /** The node's `provision_updated_at` before its verb, once that is announced. */
  since?: string | null | undefined;
}

/** Each has its place in one of the records. A turn is none, since it is for one of these. */
export function operationsOn({ uuid, extra, instance_info = {} }: Holder): Operation[] {
  const [journal, claim] = [readJournal({ extra }), readClaim({ instance_info })];
  const [undeploy, drain] = [UNDEPLOY.read({ extra }), DRAIN.read({ extra })];
  const ofJournal = { owner: uuid, phase: journal.phase, since: journal.work?.intent?.since };
  const operations: (Operation | false | undefined)[] = [
    journal.phase === "creating" && { kind: "enrolment", ...ofJournal },
    journal.phase === "changing" && { kind: "change", ...ofJournal },
    claim?.phase === "deploying" && { kind: "installation", owner: claim.id, phase: claim.phase, since: claim.since },
    claim?.rescue && { kind: "rescue", owner: claim.id, phase: "rescuing", since: claim.rescue.since },
    undeploy && { kind: "undeploy", owner: undeploy.id, phase: undeploy.phase },
    drain && { kind: "drain", owner: drain.by, phase: drain.phase },
  ];
  return operations.flatMap((operation) => operation || []);
}

export function isUnderWay(node: Holder, ...kinds: Operation["kind"][]): boolean {
  return operationsOn(node).some(({ kind }) => kinds.includes(kind));
}

/** Stands for how far the work on a node has got. Any run that is at work on it changes this before long. */
export function progressDigest(node: Node): string {
  return fingerprint([node.uuid, node.provision_updated_at, operationsOn(node)]);
}
